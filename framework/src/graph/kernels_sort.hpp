#pragma once

#include <cstdint>

#include "brink/primitives/array.hpp"

namespace brink::detail {

/// Sorts each row's keys with Kokkos Kernels, along with whichever weights are not empty.
void sort_rows(const Array<std::uint64_t>& offsets, const Array<std::uint32_t>& keys,
               const Array<float>& narrow_weights, const Array<double>& wide_weights);

}  // namespace brink::detail
