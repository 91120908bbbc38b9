#pragma once

// Two ways to join each vertex's set to that of its second neighbour. The sets have no keys yet.

#include "algorithms/union_find.hpp"
#include "brink/graph/graph.hpp"

namespace brink::detail {

/// Each thread goes through its vertices at its own pace.
void join_second_neighbours(UnionFind sets, const Graph& graph);

/// Collective, on CPUs. Where many cores change the same few trees, each step of a `find` waits for
/// a cache line. Here all cores read, and then all write, so that those waits overlap. `scratch`
/// has an element for each vertex.
void hook_second_neighbours(UnionFind sets, const Graph& graph, std::uint64_t* scratch);

}  // namespace brink::detail
