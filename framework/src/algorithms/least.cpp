// Once the distances are final, every reached vertex offers itself as a parent in one step. The
// least offer is from a predecessor on a shortest path, since no arc offers less than the distance.

#include "brink/algorithms/least.hpp"

#include <bit>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

/// A message is the sender's depth in the high bits, and its number in the low ones.
struct OfferByDepth {
  using Message = std::uint64_t;
  using Combine = Min;
  Numbering numbering;
  unsigned number_bits;
  VertexArray<Depth> depth;
  VertexArray<VertexNumber> parent;

  KOKKOS_FUNCTION void start(Vertex v) const {
    if (depth[v] == 0) parent[v] = numbering.number(v);
  }
  KOKKOS_FUNCTION Message send(Vertex u) const {
    return Message{depth[u]} << number_bits | numbering.number(u);
  }
  KOKKOS_FUNCTION bool wants(Vertex v) const {
    return depth[v] != 0 && depth[v] != unreached_depth;
  }
  KOKKOS_FUNCTION bool receive(Vertex v, Message least, Step) const {
    parent[v] = least & ((Message{1} << number_bits) - 1);
    return false;
  }
};

struct ParentOffer {
  double distance;
  VertexNumber sender;
};

struct LeastParentOffer {
  KOKKOS_FUNCTION static ParentOffer identity() { return {infinity, no_vertex_number}; }
  KOKKOS_FUNCTION ParentOffer operator()(const ParentOffer& a, const ParentOffer& b) const {
    return a.distance < b.distance || (a.distance == b.distance && a.sender < b.sender) ? a : b;
  }
};

/// Follows either the arcs that add to the distance, for one step, or those that add nothing,
/// because their weight is zero or is rounded away, breadth first.
struct OfferByDistance {
  using Message = ParentOffer;
  using Combine = LeastParentOffer;
  Numbering numbering;
  VertexArray<double> distance;
  VertexArray<VertexNumber> parent;
  bool between_equals;

  KOKKOS_FUNCTION Message send(Vertex u) const { return {distance[u], numbering.number(u)}; }
  KOKKOS_FUNCTION bool follows(Message m, Edge edge) const {
    return (m.distance + edge.weight == m.distance) == between_equals;
  }
  KOKKOS_FUNCTION Message along(Message m, Edge edge) const {
    return {m.distance + edge.weight, m.sender};
  }
  KOKKOS_FUNCTION bool wants(Vertex v) const {
    return distance[v] != infinity && parent[v] == no_vertex_number;
  }
  KOKKOS_FUNCTION bool receive(Vertex v, Message least, Step) const {
    if (least.distance != distance[v]) return false;
    parent[v] = least.sender;
    return between_equals;
  }
};

struct PassOnLeastSource {
  using Message = VertexNumber;
  using Combine = Min;
  Numbering numbering;
  VertexArray<VertexNumber> source;

  KOKKOS_FUNCTION void start(Vertex v) const { source[v] = numbering.number(v); }
  KOKKOS_FUNCTION Message send(Vertex u) const { return source[u]; }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return source[v] == no_vertex_number; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message least, Step) const {
    source[v] = least;
    return true;
  }
};

}  // namespace

VertexArray<VertexNumber> least_parents(const Graph& graph, const VertexArray<Depth>& depth) {
  const auto number_bits = static_cast<unsigned>(std::bit_width(graph.ids().size()));
  if (number_bits > 32 && summarise(graph, depth).max_depth >> (64 - number_bits) != 0) {
    throw Error("the search is too deep for a depth and a vertex number to share 64 bits");
  }
  auto parent = graph.vertex_array("brink::least_parent", no_vertex_number);
  const VertexSet reached =
      filter_vertices(graph, KOKKOS_LAMBDA(Vertex v) { return depth[v] != unreached_depth; });
  traverse(graph, reached, OfferByDepth{graph.numbering(), number_bits, depth, parent});
  return parent;
}

VertexArray<VertexNumber> least_parents(const Graph& graph, const VertexSet& sources,
                                        const VertexArray<double>& distance) {
  const Numbering numbering = graph.numbering();
  auto parent = graph.vertex_array("brink::least_parent", no_vertex_number);
  for_each_vertex(graph, sources, KOKKOS_LAMBDA(Vertex v) { parent[v] = numbering.number(v); });
  const VertexSet reached =
      filter_vertices(graph, KOKKOS_LAMBDA(Vertex v) { return distance[v] != infinity; });
  const OfferByDistance from_closer{numbering, distance, parent, false};
  traverse(graph, reached, from_closer);

  const auto without_parent = reduce_vertices<Sum, std::uint64_t>(
      graph, KOKKOS_LAMBDA(Vertex v) { return from_closer.wants(v) ? 1 : 0; });
  if (without_parent == 0) return parent;
  const VertexSet with_parent =
      filter_vertices(graph, KOKKOS_LAMBDA(Vertex v) { return parent[v] != no_vertex_number; });
  traverse(graph, with_parent, OfferByDistance{numbering, distance, parent, true});
  return parent;
}

VertexArray<VertexNumber> least_nearest_sources(const Graph& graph, const VertexSet& sources) {
  auto source = graph.vertex_array("brink::least_source", no_vertex_number);
  traverse(graph, sources, PassOnLeastSource{graph.numbering(), source});
  return source;
}

}  // namespace brink
