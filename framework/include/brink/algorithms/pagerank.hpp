#pragma once

#include <cstdint>
#include <vector>

#include "brink/graph/graph.hpp"

namespace brink {

struct PageRankOptions {
  double damping = 0.85;
  /// It stops once an iteration changes the scores by less than this, summed over all vertices.
  double tolerance = 1e-8;
  std::uint64_t max_iterations = 1000;
  /// Where the walk restarts, the same on all ranks. Empty means every vertex.
  std::vector<GlobalVertex> seeds = {};
};

struct PageRank {
  VertexArray<double> score;  ///< They sum to 1.
  std::uint64_t iterations;
  double change;  ///< In the last iteration.
};

/// Collective. Weights are not used. A walk at a vertex without out-arcs restarts. Throws an Error
/// if the scores have not settled within `max_iterations`.
PageRank pagerank(const Graph& graph, const PageRankOptions& options = {});

}  // namespace brink
