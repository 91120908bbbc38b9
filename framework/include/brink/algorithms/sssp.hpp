#pragma once

#include <optional>

#include "brink/engine/combine.hpp"
#include "brink/engine/options.hpp"

namespace brink {

struct ShortestPathTree {
  explicit ShortestPathTree(const Graph& graph);

  VertexArray<double> distance;      ///< `infinity` if unreached. Whole numbers are exact to 2^53.
  VertexArray<GlobalVertex> parent;  ///< A source is its own; `no_vertex` if unreached.
};

/// Collective. Shortest paths from the nearest of `sources` into `tree`, all of which it
/// overwrites. `delta`, the width of a bucket, affects only the speed, and is by default chosen
/// from the graph. Refuses a graph with a negative, infinite or NaN weight.
void sssp(const Graph& graph, const VertexSet& sources, const ShortestPathTree& tree,
          std::optional<double> delta = {}, const TraverseOptions& options = {});

ShortestPathTree sssp(const Graph& graph, GlobalVertex source);

/// Collective. As `sssp`, but faster, since it finds no parents.
void shortest_distances(const Graph& graph, const VertexSet& sources,
                        const VertexArray<double>& distance, std::optional<double> delta = {},
                        const TraverseOptions& options = {});

struct DistanceSummary {
  std::uint64_t reached = 0;
  double max_distance = 0;
  double sum_of_distances = 0;

  KOKKOS_FUNCTION DistanceSummary operator+(const DistanceSummary& other) const {
    return {reached + other.reached, detail::max(max_distance, other.max_distance),
            sum_of_distances + other.sum_of_distances};
  }
};

/// Collective. Over the reached vertices.
DistanceSummary summarise(const Graph& graph, const VertexArray<double>& distance);

}  // namespace brink
