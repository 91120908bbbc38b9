#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink {

/// Collective. A hash of the vertices and arcs, without their weights, the same at any rank count.
std::uint64_t fingerprint(const Graph& graph);

}  // namespace brink
