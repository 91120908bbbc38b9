#pragma once

#include <cstdint>
#include <span>

namespace brink::detail {

/// Sorts keys of at most `key_bits` bits on a CPU. `spare` has room for as many.
void sort_keys(std::span<std::uint32_t> keys, std::uint32_t* spare, unsigned key_bits);

}  // namespace brink::detail
