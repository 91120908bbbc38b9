// Core numbers by peeling, with the remaining degree as the priority: bucket k removes vertices
// until every one that is left has more than k neighbours.

#include "brink/algorithms/kcore.hpp"

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

struct Peel {
  using Message = std::uint64_t;  // Neighbours removed.
  using Combine = Sum;
  VertexArray<std::uint64_t> degree;  // It stops falling at the core number.

  KOKKOS_FUNCTION Message send(Vertex) const { return 1; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message removed, Step step) const {
    if (degree[v] <= step.priority) return false;
    degree[v] = detail::max(degree[v] - removed, step.priority);
    return true;
  }
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const { return degree[v]; }
};

}  // namespace

VertexArray<std::uint64_t> core_numbers(const Graph& directed_graph) {
  const Graph graph = directed_graph.both_ways(ParallelArcs::keep);
  const auto degree = graph.out_degrees();
  const auto loops = graph.loops();
  for_each_vertex(graph, KOKKOS_LAMBDA(Vertex v) { degree[v] -= loops[v]; });
  traverse(graph, VertexSet::all(graph), Peel{degree});
  return degree;
}

}  // namespace brink
