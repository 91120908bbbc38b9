#pragma once

#include <brink/brink.hpp>

// The width of a path is its lightest edge. This finds the widest path to every vertex.
struct WidestPath {
  using Message = double;
  using Combine = brink::Max;
  static constexpr bool monotone = true;
  brink::VertexArray<double> width;

  KOKKOS_FUNCTION void start(brink::Vertex source) const { width[source] = brink::infinity; }
  KOKKOS_FUNCTION Message send(brink::Vertex u) const { return width[u]; }
  KOKKOS_FUNCTION Message along(Message m, brink::Edge e) const {
    return m < e.weight ? m : e.weight;
  }
  KOKKOS_FUNCTION bool receive(brink::Vertex v, Message m, brink::Step) const {
    if (m <= width[v]) return false;
    width[v] = m;
    return true;
  }
};

inline brink::VertexArray<double> widest_paths(const brink::Graph& graph,
                                               brink::GlobalVertex source,
                                               const brink::TraverseOptions& options = {}) {
  const auto width = graph.vertex_array("width", 0.0);
  brink::traverse(graph, source, WidestPath{width}, options);
  return width;
}
