#pragma once

#include "brink/algorithms/bfs.hpp"

namespace brink {

struct NearestSources {
  VertexArray<Depth> depth;          ///< Arcs from the nearest source.
  VertexArray<GlobalVertex> source;  ///< Any one of the nearest; `no_vertex` if unreached.
};

/// Collective.
NearestSources nearest_sources(const Graph& graph, const VertexSet& sources,
                               const TraverseOptions& options = {});

}  // namespace brink
