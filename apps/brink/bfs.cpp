#include "brink/algorithms/bfs.hpp"

#include "commands.hpp"
#include "depths.hpp"
#include "tree_search.hpp"

namespace brink::app {
namespace {

struct BfsOptions : TreeOptions {
  std::optional<std::uint64_t> max_depth;
};

void run_bfs(Job& job, const BfsOptions& options) {
  TreeSearches searches(job, options, [&](const Graph&) { return options.max_depth ? 0 : 1; });
  const Graph& graph = searches.graph();
  const BfsTree tree = in_region("allocate", [&] { return BfsTree(graph); });
  TraverseOptions limits;
  if (options.max_depth) limits.max_steps = *options.max_depth;
  for (const GlobalVertex source : searches.sources()) {
    const double seconds = job.timed("search", [&] { bfs(graph, {graph, source}, tree, limits); });
    searches.finish(
        source, seconds, "depth", tree.depth, &tree.parent,
        [&](Record& record) { describe_depths(job, graph, tree.depth, record); },
        static_cast<double>(limits.max_steps));
  }
}

}  // namespace

Command bfs_command() {
  const auto options = std::make_shared<BfsOptions>();
  return {{.name = "bfs",
           .description = "Breadth-first search: depths and parents",
           .options =
               options->declared_before({"--max-depth", &options->max_depth, "Stop at this depth"}),
           .example = "graph.mtx --source 1 --target 42 --output depths.csv"},
          [options](Job& job) { run_bfs(job, *options); }};
}

}  // namespace brink::app
