#include "brink/algorithms/kcore.hpp"

#include "brink/engine/vertex_loops.hpp"
#include "commands.hpp"

namespace brink::app {
namespace {

void run_kcore(Job& job) {
  const Graph& graph = job.load();
  VertexArray<std::uint64_t> core;
  const double seconds = job.timed("search", [&] { core = core_numbers(graph); });
  const auto deepest =
      reduce_vertices<Max, std::uint64_t>(graph, KOKKOS_LAMBDA(Vertex v) { return core[v]; });
  job.results().set("max_core", deepest).set("seconds", seconds);
  job.write({{"core", core}});
}

}  // namespace

Command kcore_command() {
  return {{.name = "kcore",
           .description = "The core number of each vertex",
           .takes_sources = false,
           .example = "graph.mtx --output cores.csv"},
          run_kcore};
}

}  // namespace brink::app
