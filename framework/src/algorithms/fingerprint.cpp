#include "brink/algorithms/fingerprint.hpp"

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

struct HashNeighbours {
  using Message = std::uint64_t;
  using Combine = Sum;
  Numbering numbering;
  VertexArray<std::uint64_t> neighbours;

  KOKKOS_FUNCTION Message send(Vertex u) const { return detail::scramble(numbering.number(u)); }
  KOKKOS_FUNCTION bool receive(Vertex v, Message sum, Step) const {
    neighbours[v] = sum;
    return false;
  }
};

}  // namespace

std::uint64_t fingerprint(const Graph& graph) {
  const HashNeighbours kernel{graph.numbering(),
                              graph.vertex_array<std::uint64_t>("brink::hashes", 0)};
  traverse(graph, VertexSet::all(graph), kernel);
  return reduce_vertices<Sum, std::uint64_t>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        return detail::scramble(detail::scramble(kernel.neighbours[v]) ^ kernel.send(v));
      });
}

}  // namespace brink
