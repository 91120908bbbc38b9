// Breadth-first search. The engine keeps the visited set and chooses the direction of each step.

#include "brink/algorithms/bfs.hpp"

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

}  // namespace

BfsTree::BfsTree(const Graph& graph)
    : depth(graph.vertex_array("brink::depth", unreached_depth)),
      parent(graph.vertex_array("brink::parent", no_vertex)) {}

void bfs(const Graph& graph, const VertexSet& sources, const BfsTree& tree,
         const TraverseOptions& options) {
  traverse(graph, sources, BreadthFirst{tree.depth, tree.parent}, options);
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
