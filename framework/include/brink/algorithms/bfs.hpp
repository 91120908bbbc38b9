#pragma once

#include <cstdint>

#include "brink/engine/depth.hpp"
#include "brink/engine/options.hpp"

namespace brink {

struct BfsTree {
  explicit BfsTree(const Graph& graph);

  VertexArray<Depth> depth;
  VertexArray<GlobalVertex> parent;  ///< A source is its own; `no_vertex` if unreached.
};

/// Collective. Breadth-first search into `tree`, all of which it overwrites.
void bfs(const Graph& graph, const VertexSet& sources, const BfsTree& tree,
         const TraverseOptions& options = {});

BfsTree bfs(const Graph& graph, GlobalVertex source, const TraverseOptions& options = {});

struct DepthSummary {
  std::uint64_t reached = 0;
  std::uint64_t max_depth = 0;
  std::uint64_t sum_of_depths = 0;

  KOKKOS_FUNCTION DepthSummary operator+(const DepthSummary& other) const {
    return {reached + other.reached, detail::max(max_depth, other.max_depth),
            sum_of_depths + other.sum_of_depths};
  }
};

/// Collective. Over the reached vertices.
DepthSummary summarise(const Graph& graph, const VertexArray<Depth>& depth);

}  // namespace brink
