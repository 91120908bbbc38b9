#pragma once

#include <cstdint>
#include <limits>

namespace brink {

/// A vertex's place in the order of the ids. It is the same at any rank count.
using VertexNumber = std::uint64_t;
inline constexpr VertexNumber no_vertex_number = std::numeric_limits<VertexNumber>::max();

}  // namespace brink
