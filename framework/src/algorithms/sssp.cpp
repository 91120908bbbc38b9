// Shortest paths by delta-stepping (Meyer and Sanders, 2003): vertices are expanded in buckets of
// distance, narrow enough that few are expanded twice and wide enough to keep all threads busy.

#include "brink/algorithms/sssp.hpp"

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

struct DeltaStepping {
  using Message = Keyed<double, GlobalVertex>;
  using Combine = Min;
  static constexpr bool monotone = true;
  VertexArray<double> distance;
  VertexArray<GlobalVertex> parent;
  double buckets_per_unit;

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
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const {
    return static_cast<std::int64_t>(detail::min(distance[v] * buckets_per_unit, 0x1p62));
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

}  // namespace

ShortestPathTree::ShortestPathTree(const Graph& graph)
    : distance(graph.vertex_array("brink::distance", infinity)),
      parent(graph.vertex_array("brink::parent", no_vertex)) {}

void sssp(const Graph& graph, const VertexSet& sources, const ShortestPathTree& tree,
          std::optional<double> delta, const TraverseOptions& options) {
  if (!graph.weights().non_negative) {
    throw InputError(graph.reading().name + " has a negative, infinite or NaN weight");
  }
  if (delta && !(*delta > 0)) throw InputError("delta must be above 0");
  tree.distance.fill(infinity);
  tree.parent.fill(no_vertex);
  const double buckets_per_unit = detail::min(1 / delta.value_or(usual_delta(graph)), 0x1p1000);
  traverse(graph, sources, DeltaStepping{tree.distance, tree.parent, buckets_per_unit}, options);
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
