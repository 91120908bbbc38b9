// Weak components. Where all ranks can change one array, union-find is fastest. Elsewhere there are
// two stages (Slota, Rajamanickam and Madduri, 2014). One search from the largest hub usually
// covers nearly everything. In what is left, the least label spreads; labels are random, so that a
// vertex changes its own only about log n times however long its component is.

#include "brink/algorithms/components.hpp"

#include "algorithms/afforest.hpp"
#include "algorithms/random_order.hpp"
#include "brink/algorithms/choose.hpp"
#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

struct Flood {
  using Message = Sender;
  static constexpr bool visit_once = true;
  VertexArray<bool> flooded;

  KOKKOS_FUNCTION void start(Vertex v) const { flooded[v] = true; }
  KOKKOS_FUNCTION bool receive(Vertex v, Sender, Step) const { return flooded[v] = true; }
};

struct SpreadLeastLabel {
  using Message = std::uint64_t;
  using Combine = Min;
  VertexArray<std::uint64_t> label;

  KOKKOS_FUNCTION Message send(Vertex u) const { return label[u]; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message least, Step) const {
    if (least >= label[v]) return false;
    label[v] = least;
    return true;
  }
};

}  // namespace

Components components(const Graph& directed_graph) {
  if (const auto found = detail::afforest(directed_graph)) return *found;

  // Merging would take a sort, and changes no component.
  const Graph graph = directed_graph.both_ways(ParallelArcs::keep);
  const Numbering numbering = graph.numbering();
  const detail::RandomOrder order(graph.ids().size());
  const auto flooded = graph.vertex_array("brink::flooded", false);
  traverse(graph, highest_degree_vertex(graph), Flood{flooded});
  const auto label = graph.vertex_array<VertexNumber>("brink::component");
  const auto least_flooded = reduce_vertices<Min, std::uint64_t>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        label[v] = order.place_of(numbering.number(v));
        return flooded[v] ? label[v] : ~std::uint64_t{0};
      });

  // Most of the rest of a Kronecker graph has no arcs, and needs no traversal.
  const std::uint32_t connected = graph.storage().indexing().connected;
  const VertexSet rest = filter_vertices(
      graph, KOKKOS_LAMBDA(Vertex v) { return v.index < connected && !flooded[v]; });
  traverse(graph, rest, SpreadLeastLabel{label});
  const auto count = reduce_vertices<Sum, std::uint64_t>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        label[v] = order.number_at(flooded[v] ? least_flooded : label[v]);
        return label[v] == numbering.number(v);
      });
  return {label, count};
}

}  // namespace brink
