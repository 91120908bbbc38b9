#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink {

/// Collective. For each vertex, the largest k such that it lies in a subgraph where all degrees are
/// at least k. In a directed graph a degree counts arcs in and out. Loops do not count.
VertexArray<std::uint64_t> core_numbers(const Graph& graph);

}  // namespace brink
