#include "brink/algorithms/edge_counts.hpp"

#include "brink/engine/vertex_loops.hpp"

namespace brink {

std::uint64_t count_loops(const Graph& graph) {
  const auto loops = graph.loops();
  return reduce_vertices<Sum, std::uint64_t>(graph, KOKKOS_LAMBDA(Vertex v) { return loops[v]; });
}

std::uint64_t count_distinct_edges(const Graph& graph) {
  return graph.directed() ? graph.arc_count() : (graph.arc_count() + count_loops(graph)) / 2;
}

}  // namespace brink
