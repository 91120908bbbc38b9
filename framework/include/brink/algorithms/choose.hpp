#pragma once

// Ways to choose sources. All are collective, and give the same answer at any rank count.

#include <cstdint>
#include <vector>

#include "brink/graph/graph.hpp"

namespace brink {

/// The vertex of highest out-degree, and of those the one with the lowest id.
GlobalVertex highest_degree_vertex(const Graph& graph);

struct Sample {
  std::vector<GlobalVertex> vertices;
  std::uint64_t population;  ///< How many vertices it could have had.
};

/// Up to `count` distinct vertices, drawn evenly from those with an arc to another vertex.
Sample random_vertices(const Graph& graph, std::uint64_t count, std::uint64_t seed);

}  // namespace brink
