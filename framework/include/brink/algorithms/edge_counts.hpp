#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink {

/// Collective. How many vertices have an arc to themselves.
std::uint64_t count_loops(const Graph& graph);

/// Collective. The edges without their repeats, loops included. An undirected edge counts once.
std::uint64_t count_distinct_edges(const Graph& graph);

}  // namespace brink
