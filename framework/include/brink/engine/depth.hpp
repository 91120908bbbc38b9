#pragma once

#include <cstdint>

namespace brink {

/// The fewest arcs from a source.
using Depth = std::uint32_t;
inline constexpr Depth unreached_depth = ~Depth{0};

}  // namespace brink
