#pragma once

// Where a search may give any of several answers, these give the one with the least id, and so the
// same at any rank count. Each is a vertex number, or `no_vertex_number` for an unreached vertex.
// All are collective.

#include "brink/algorithms/bfs.hpp"

namespace brink {

/// For a breadth-first search's depths, each vertex's least predecessor on a shortest path. A
/// source is its own.
VertexArray<VertexNumber> least_parents(const Graph& graph, const VertexArray<Depth>& depth);

/// Likewise for the distances of `sssp` from `sources`. It prefers predecessors that are strictly
/// closer. A vertex with none takes the least of those that are fewest arcs from a vertex with one,
/// or from a source, so weights of zero make no cycle.
VertexArray<VertexNumber> least_parents(const Graph& graph, const VertexSet& sources,
                                        const VertexArray<double>& distance);

/// The least of the sources that are fewest arcs away.
VertexArray<VertexNumber> least_nearest_sources(const Graph& graph, const VertexSet& sources);

}  // namespace brink
