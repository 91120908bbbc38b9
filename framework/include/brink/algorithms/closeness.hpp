#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "brink/algorithms/sweep.hpp"

namespace brink {

/// Distances count arcs. As in NetworkX, the first two use the distances *to* the vertex.
struct Closeness {
  /// (r - 1)^2 / ((n - 1) * the sum of the distances), where r vertices reach this one.
  double closeness;
  double harmonic;             ///< The sum of the reciprocals of the distances.
  std::uint64_t eccentricity;  ///< The greatest distance to a vertex that this one reaches.
};

/// Measures vertices batch after batch, without allocating again. All is collective.
class ClosenessMeter {
 public:
  explicit ClosenessMeter(const Graph& graph);

  /// One result for each vertex, on all ranks. They all give the same vertices.
  std::vector<Closeness> measure(std::span<const GlobalVertex> vertices,
                                 const StopRequested& stop = {});

 private:
  double other_vertices_;
  Sweeper inward_;
  std::optional<Sweeper> outward_;
};

inline std::vector<Closeness> closeness(const Graph& graph,
                                        std::span<const GlobalVertex> vertices) {
  return ClosenessMeter(graph).measure(vertices);
}

}  // namespace brink
