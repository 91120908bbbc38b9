// Shortest paths by delta-stepping (Meyer and Sanders, 2003): vertices are expanded in buckets of
// distance, narrow enough that few are expanded twice and wide enough to keep all threads busy.

#include "brink/algorithms/sssp.hpp"

#include <cmath>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

/// Whole lengths travel in four bytes, and stop growing at the greatest that is no identity of Min.
using ShortLength = std::uint32_t;
constexpr double longest_short_length = 0xfffffffe;

template <class Length>
struct Relax {
  using Message = Length;
  using Combine = Min;
  static constexpr bool monotone = true;
  static constexpr bool runs_ahead = true;
  VertexArray<double> distance;
  double buckets_per_unit;

  KOKKOS_FUNCTION void start(Vertex source) const { distance[source] = 0; }
  KOKKOS_FUNCTION Length send(Vertex u) const { return distance[u]; }
  KOKKOS_FUNCTION Length along(Length m, Edge edge) const {
    if constexpr (std::is_same_v<Length, double>) return m + edge.weight;
    return detail::min(m + edge.weight, +longest_short_length);
  }
  KOKKOS_FUNCTION bool receive(Vertex v, Length m, Step) const {
    const double before = distance[v];
    distance[v] = detail::min<double>(before, m);
    return m < before;
  }
  KOKKOS_FUNCTION double priority(Vertex v) const { return distance[v] * buckets_per_unit; }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, distance); }
};

template <class Length>
struct RelaxDistances : Relax<Length> {
  using Relax<Length>::priority;

  KOKKOS_FUNCTION Length relay(Vertex, Length m) const { return m; }
  KOKKOS_FUNCTION double priority(Length m) const { return m * this->buckets_per_unit; }
};

struct RelaxWithParents : Relax<double> {
  using Message = Keyed<double, GlobalVertex>;
  VertexArray<GlobalVertex> parent;

  KOKKOS_FUNCTION void start(Vertex source) const { receive(source, {0, source.id}, {}); }
  KOKKOS_FUNCTION Message send(Vertex u) const { return {distance[u], u.id}; }
  KOKKOS_FUNCTION Message along(Message m, Edge edge) const {
    return {m.key + edge.weight, m.value};
  }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    if (m.key >= distance[v]) return false;
    distance[v] = m.key;
    parent[v] = m.value;
    return true;
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, distance, parent); }
};

/// A vertex of d arcs has its lightest at about 1/d of the typical weight. Sparse graphs take wider
/// buckets still, since their steps are many and small.
double usual_delta(const Graph& graph) {
  const double degree = detail::max(static_cast<double>(graph.arc_count()), 1.0) /
                        detail::max(static_cast<double>(graph.connected_vertex_count()), 1.0);
  return graph.weights().typical * 24 / (degree * degree);
}

double buckets_per_unit(const Graph& graph, std::optional<double> delta) {
  if (!graph.weights().non_negative) {
    throw InputError(graph.reading().name + " has a negative, infinite or NaN weight");
  }
  if (delta && !(*delta > 0)) throw InputError("delta must be above 0");
  return detail::min(1 / delta.value_or(usual_delta(graph)), 0x1p1000);
}

/// Only a guess, for paths a few times as long as the side of a square lattice.
bool lengths_seem_short(const Graph& graph) {
  const double hops = 8 * std::sqrt(static_cast<double>(graph.vertex_count()));
  return graph.weights().whole && graph.weights().typical * hops < longest_short_length;
}

}  // namespace

ShortestPathTree::ShortestPathTree(const Graph& graph)
    : distance(graph.vertex_array("brink::distance", infinity)),
      parent(graph.vertex_array("brink::parent", no_vertex)) {}

void sssp(const Graph& graph, const VertexSet& sources, const ShortestPathTree& tree,
          std::optional<double> delta, const TraverseOptions& options) {
  const RelaxWithParents kernel{{tree.distance, buckets_per_unit(graph, delta)}, tree.parent};
  tree.distance.fill(infinity);
  tree.parent.fill(no_vertex);
  traverse(graph, sources, kernel, options);
}

void shortest_distances(const Graph& graph, const VertexSet& sources,
                        const VertexArray<double>& distance, std::optional<double> delta,
                        const TraverseOptions& options) {
  const double scale = buckets_per_unit(graph, delta);
  // A hook must not see a search twice.
  if (lengths_seem_short(graph) && !options.before_step) {
    distance.fill(infinity);
    traverse(graph, sources, RelaxDistances<ShortLength>{{distance, scale}}, options);
    const auto too_long = reduce_vertices<Sum, std::uint64_t>(
        graph, KOKKOS_LAMBDA(Vertex v) { return distance[v] == longest_short_length; });
    if (too_long == 0) return;
  }
  distance.fill(infinity);
  traverse(graph, sources, RelaxDistances<double>{{distance, scale}}, options);
}

ShortestPathTree sssp(const Graph& graph, GlobalVertex source) {
  ShortestPathTree tree(graph);
  sssp(graph, VertexSet(graph, source), tree);
  return tree;
}

DistanceSummary summarise(const Graph& graph, const VertexArray<double>& distance) {
  return reduce_vertices<Sum, DistanceSummary>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        return distance[v] == infinity ? DistanceSummary{}
                                       : DistanceSummary{1, distance[v], distance[v]};
      });
}

}  // namespace brink
