// Breadth-first search as a user would write it, with the traits that make it fast.

#include <brink/brink.hpp>

using brink::Vertex;

struct Search {
  using Message = brink::Sender;
  static constexpr bool visit_once = true;
  brink::VertexArray<std::uint32_t> depth;
  brink::VertexArray<brink::GlobalVertex> parent;

  KOKKOS_FUNCTION void start(Vertex source) const { receive(source, source.id, {0, 0}); }
  KOKKOS_FUNCTION bool receive(Vertex v, brink::Sender sender, brink::Step step) const {
    depth[v] = step.number;
    parent[v] = sender;
    return true;
  }
  KOKKOS_FUNCTION void unreached(Vertex v) const {
    depth[v] = ~0U;
    parent[v] = brink::no_vertex;
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, depth, parent); }
};

void run(brink::Job& job) {
  const brink::Graph& graph = job.load();
  job.expect_searches(static_cast<double>(job.source_count()));
  const Search search{graph.vertex_array("depth", ~0U),
                      graph.vertex_array("parent", brink::no_vertex)};
  for (const brink::GlobalVertex source : job.sources().vertices) {
    const double seconds = job.timed("search", [&] { brink::traverse(graph, source, search); });
    job.results().append("searches",
                         brink::Record()
                             .set("source", brink::id_of(graph, source))
                             .set("reached", brink::summarise(graph, search.depth).reached)
                             .set("seconds", seconds));
    job.write({{"depth", search.depth}, {"parent", search.parent}}, source);
  }
}

int main(int argc, char** argv) {
  return brink::run_program(argc, argv, "own_bfs", {{{"own_bfs", "Breadth-first search"}, run}});
}
