// One breadth-first search from all the sources, in which each vertex passes on whom it heard from.

#include "brink/algorithms/nearest.hpp"

#include "brink/engine/traverse.hpp"

namespace brink {
namespace {

struct PassOnSource {
  using Message = GlobalVertex;
  static constexpr bool visit_once = true;
  NearestSources nearest;

  KOKKOS_FUNCTION void start(Vertex source) const { receive(source, source.id, {0, 0}); }
  KOKKOS_FUNCTION Message send(Vertex u) const { return nearest.source[u]; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message source, Step step) const {
    nearest.depth[v] = step.number;
    nearest.source[v] = source;
    return true;
  }
};

}  // namespace

NearestSources nearest_sources(const Graph& graph, const VertexSet& sources,
                               const TraverseOptions& options) {
  NearestSources nearest{graph.vertex_array("brink::depth", unreached_depth),
                         graph.vertex_array("brink::nearest", no_vertex)};
  traverse(graph, sources, PassOnSource{nearest}, options);
  return nearest;
}

}  // namespace brink
