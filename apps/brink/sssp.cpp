#include "brink/algorithms/sssp.hpp"

#include <algorithm>

#include "commands.hpp"
#include "tree_search.hpp"

namespace brink::app {
namespace {

struct SsspOptions : TreeOptions {
  std::optional<double> delta;
};

/// Beside a breadth-first search's. Running ahead hides most cache misses until a core's share of
/// the vertices outgrows its cache.
double gain_from_cells(const Graph& graph) {
  const double share = static_cast<double>(graph.vertex_count()) / graph.comm().size() /
                       ExecutionSpace().concurrency();
  return std::clamp(share / (1 << 17) - 1.5, 0.0, 2.0);
}

void run_sssp(Job& job, const SsspOptions& options) {
  TreeSearches searches(job, options, gain_from_cells);
  const Graph& graph = searches.graph();
  if (!graph.reading().weighted) job.note("the graph has no weights, so every edge has length 1");
  const auto distance =
      in_region("allocate", [&] { return graph.vertex_array("brink::distance", infinity); });
  for (const GlobalVertex source : searches.sources()) {
    const double seconds = job.timed(
        "search", [&] { shortest_distances(graph, {graph, source}, distance, options.delta); });
    searches.finish(source, seconds, "distance", distance, nullptr, [&](Record& record) {
      const DistanceSummary summary = summarise(graph, distance);
      record.set("reached", summary.reached)
          .set("max_distance", summary.max_distance)
          .set("sum_of_distances", summary.sum_of_distances);
    });
  }
}

}  // namespace

Command sssp_command() {
  const auto options = std::make_shared<SsspOptions>();
  return {{.name = "sssp",
           .description = "Shortest paths by weight: distances and parents",
           .weights = Weights::non_negative,
           .options = options->declared_before(
               {"--delta", &options->delta, "The bucket width; chosen from the graph by default"}),
           .example = "graph.mtx --source 1 --target 42 --output distances.csv"},
          [options](Job& job) { run_sssp(job, *options); }};
}

}  // namespace brink::app
