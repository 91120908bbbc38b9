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

struct Flood {
  using Message = Sender;
  static constexpr bool visit_once = true;
  VertexArray<GlobalVertex> label;
  GlobalVertex hub;

  KOKKOS_FUNCTION void start(Vertex v) const { label[v] = hub; }
  KOKKOS_FUNCTION bool receive(Vertex v, Sender, Step) const {
    label[v] = hub;
    return true;
  }
  KOKKOS_FUNCTION void unreached(Vertex v) const { label[v] = v.id; }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, label); }
};

struct SpreadLeastLabel {
  using Message = Keyed<std::uint64_t, GlobalVertex>;
  using Combine = Min;
  static constexpr bool monotone = true;
  VertexArray<GlobalVertex> label;
  VertexArray<std::uint64_t> rank;
  Numbering numbering;

  KOKKOS_FUNCTION void start(Vertex v) const { rank[v] = scramble(numbering.number(v)); }
  KOKKOS_FUNCTION Message send(Vertex u) const { return {rank[u], label[u]}; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    if (m.key >= rank[v]) return false;
    rank[v] = m.key;
    label[v] = m.value;
    return true;
  }
};

}  // namespace

Components components(const Graph& directed_graph) {
  const Graph graph = directed_graph.both_ways();
  const auto label = graph.vertex_array<GlobalVertex>("brink::component");
  const GlobalVertex hub = highest_degree_vertex(graph);
  traverse(graph, hub, Flood{label, hub});

  const std::uint32_t connected = graph.layout().connected;
  const VertexSet rest = filter_vertices(
      graph, KOKKOS_LAMBDA(Vertex v) { return v.index < connected && label[v] != hub; });
  const auto rank = graph.vertex_array<std::uint64_t>("brink::label_rank");
  traverse(graph, rest, SpreadLeastLabel{label, rank, graph.numbering()});

  return {label, reduce_vertices<Sum, std::uint64_t>(
                     graph, KOKKOS_LAMBDA(Vertex v) { return label[v] == v.id ? 1 : 0; })};
}

}  // namespace brink
