// Weak components in two stages (Slota, Rajamanickam and Madduri, 2014). One search from the
// largest hub usually covers nearly everything. In what is left, the least label spreads; labels
// are random, so that a vertex changes its own only about log n times however long its component
// is.

#include "brink/algorithms/components.hpp"

#include "brink/algorithms/choose.hpp"
#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

constexpr std::uint64_t unlabelled = ~std::uint64_t{0};

/// A shuffle of the numbers below 2^63 that is its own inverse.
KOKKOS_INLINE_FUNCTION std::uint64_t shuffled(std::uint64_t number) {
  const std::uint64_t mixed = detail::scramble(number & 0xffffffff);
  return number ^ (mixed >> 33 << 32);
}

struct Flood {
  using Message = Sender;
  static constexpr bool visit_once = true;
  VertexArray<std::uint64_t> label;
  std::uint64_t hub_label;

  KOKKOS_FUNCTION void start(Vertex v) const { label[v] = hub_label; }
  KOKKOS_FUNCTION bool receive(Vertex v, Sender, Step) const {
    label[v] = hub_label;
    return true;
  }
  KOKKOS_FUNCTION void unreached(Vertex v) const { label[v] = unlabelled; }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, label); }
};

struct SpreadLeastLabel {
  using Message = std::uint64_t;
  using Combine = Min;
  VertexArray<std::uint64_t> label;
  Numbering numbering;

  KOKKOS_FUNCTION void start(Vertex v) const { label[v] = shuffled(numbering.number(v)); }
  KOKKOS_FUNCTION Message send(Vertex u) const { return label[u]; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message least, Step) const {
    if (least >= label[v]) return false;
    label[v] = least;
    return true;
  }
};

}  // namespace

Components components(const Graph& directed_graph) {
  // Merging would take a sort, and changes no component.
  const Graph graph = directed_graph.both_ways(ParallelArcs::keep);
  const Numbering numbering = graph.numbering();
  const auto label = graph.vertex_array<VertexNumber>("brink::component");
  const GlobalVertex hub = highest_degree_vertex(graph);
  traverse(graph, hub, Flood{label, numbers_of(graph, std::span(&hub, 1)).front()});

  // Most of the rest of a Kronecker graph has no arcs, and needs no traversal.
  const std::uint32_t connected = graph.storage().indexing().connected;
  const auto lone = reduce_vertices<Sum, std::uint64_t>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        if (v.index < connected || label[v] != unlabelled) return 0;
        label[v] = numbering.number(v);
        return 1;
      });
  const VertexSet rest =
      filter_vertices(graph, KOKKOS_LAMBDA(Vertex v) { return label[v] == unlabelled; });
  traverse(graph, rest, SpreadLeastLabel{label, numbering});
  const auto others = reduce_vertices<Sum, std::uint64_t>(
      graph, rest, KOKKOS_LAMBDA(Vertex v) {
        label[v] = shuffled(label[v]);
        return label[v] == numbering.number(v) ? 1 : 0;
      });
  return {label, lone + others + (hub == no_vertex ? 0 : 1)};
}

}  // namespace brink
