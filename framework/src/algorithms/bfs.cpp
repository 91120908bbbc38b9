// Breadth-first search. The engine keeps the visited set and chooses the direction of each step.
// On a GPU, the rest of a deep search finds the least depths as if they were distances.

#include "brink/algorithms/bfs.hpp"

#include <optional>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

struct BreadthFirst {
  using Message = Sender;
  static constexpr bool visit_once = true;
  VertexArray<Depth> depth;
  VertexArray<GlobalVertex> parent;

  KOKKOS_FUNCTION void start(Vertex source) const {
    depth[source] = 0;
    parent[source] = source.id;
  }
  KOKKOS_FUNCTION bool receive(Vertex v, Sender sender, Step step) const {
    depth[v] = step.number;
    parent[v] = sender;
    return true;
  }
  KOKKOS_FUNCTION void unreached(Vertex v) const {
    depth[v] = unreached_depth;
    parent[v] = no_vertex;
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, depth, parent); }
};

/// Finds the same depths in any order, so that a GPU need not wait for whole levels.
struct LeastDepth {
  using Message = std::uint64_t;  // A depth above a parent, each of 32 bits.
  using Combine = Min;
  static constexpr bool monotone = true;
  static constexpr bool runs_ahead = true;
  /// In a wider bucket, more vertices are reached by a detour first. It widens if threads are idle.
  static constexpr Depth bucket_width = 16;
  VertexArray<Depth> depth;
  VertexArray<GlobalVertex> parent;

  KOKKOS_FUNCTION Message send(Vertex u) const { return relay(u, Message{depth[u]} << 32); }
  KOKKOS_FUNCTION Message relay(Vertex v, Message m) const {
    return ((m >> 32) + 1) << 32 | static_cast<Message>(v.id);
  }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    if (m >> 32 >= depth[v]) return false;
    depth[v] = m >> 32;
    parent[v] = GlobalVertex{m & 0xffffffff};
    return true;
  }
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const { return depth[v] / bucket_width; }
  KOKKOS_FUNCTION std::uint64_t priority(Message m) const { return (m >> 32) / bucket_width; }
};

/// The frontier after so many steps, or none if the search ends before.
[[maybe_unused]] std::optional<VertexSet> search_for(std::uint64_t steps, const Graph& graph,
                                                     const VertexSet& sources,
                                                     const BreadthFirst& kernel) {
  Traversal<BreadthFirst> traversal(graph);
  if (traversal.run(sources, kernel, {.max_steps = steps}) < steps) return std::nullopt;
  return traversal.frontier();
}

}  // namespace

BfsTree::BfsTree(const Graph& graph)
    : depth(graph.vertex_array("brink::depth", unreached_depth)),
      parent(graph.vertex_array("brink::parent", no_vertex)) {}

void bfs(const Graph& graph, const VertexSet& sources, const BfsTree& tree,
         const TraverseOptions& options) {
  const BreadthFirst kernel{tree.depth, tree.parent};
  if constexpr (may_relay) {
    if (relays_messages(graph, options)) {
      // A graph with few and wide levels is done by then, and gains far more from pulls.
      constexpr std::uint64_t shallow_depth = 16;
      if (const auto rest = search_for(shallow_depth, graph, sources, kernel))
        traverse(graph, *rest, LeastDepth{tree.depth, tree.parent});
      return;
    }
  }
  traverse(graph, sources, kernel, options);
}

BfsTree bfs(const Graph& graph, GlobalVertex source, const TraverseOptions& options) {
  BfsTree tree(graph);
  bfs(graph, VertexSet(graph, source), tree, options);
  return tree;
}

DepthSummary summarise(const Graph& graph, const VertexArray<Depth>& depth) {
  return reduce_vertices<Sum, DepthSummary>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        return depth[v] == unreached_depth ? DepthSummary{} : DepthSummary{1, depth[v], depth[v]};
      });
}

}  // namespace brink
