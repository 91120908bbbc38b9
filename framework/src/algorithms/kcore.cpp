// Core numbers by peeling, with the remaining degree as the priority: bucket k removes vertices
// until every one that is left has more than k neighbours.

#include "brink/algorithms/kcore.hpp"

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

using Count = std::uint32_t;

struct Peel {
  using Message = Count;  // Neighbours removed.
  using Combine = Sum;
  static constexpr bool runs_ahead = true;  // Within a bucket, the order does not matter.
  VertexArray<std::uint64_t> degree;        // It stops falling at the core number.

  KOKKOS_FUNCTION Message send(Vertex) const { return 1; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message removed, Step step) const {
    const std::uint64_t before = degree[v];
    const std::uint64_t surplus = before - detail::min(before, step.priority);
    degree[v] = before - detail::min<std::uint64_t>(removed, surplus);
    return surplus != 0;
  }
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const { return degree[v]; }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, degree); }
};

}  // namespace

VertexArray<std::uint64_t> core_numbers(const Graph& directed_graph) {
  const Graph graph = directed_graph.both_ways(ParallelArcs::keep);
  const auto degree = graph.out_degrees();
  const auto loops = graph.loops();
  const auto greatest = reduce_vertices<Max, std::uint64_t>(
      graph, KOKKOS_LAMBDA(Vertex v) { return degree[v] -= loops[v]; });
  if (greatest > std::numeric_limits<Count>::max()) {
    throw InputError("core numbers need every vertex to have fewer than 2^32 arcs");
  }
  traverse(graph, VertexSet::all(graph), Peel{degree});
  return degree;
}

}  // namespace brink
