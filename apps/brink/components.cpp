#include "brink/algorithms/components.hpp"

#include "commands.hpp"

namespace brink::app {
namespace {

void run_components(Job& job) {
  const Graph& graph = job.load();
  Components found{};
  const double seconds = job.timed("search", [&] { found = components(graph); });
  job.results().set("components", found.count).set("seconds", seconds);
  if (!job.has_output()) return;
  const Export& exported = job.exported();
  Vertices labels;
  job.exporting([&] { labels = {exported.least_with_same_label(exported.values(found.label))}; });
  job.write({ResultColumn({"component", std::move(labels)})});
}

}  // namespace

Command components_command() {
  return {{.name = "components",
           .description = "Weakly connected components",
           .takes_sources = false,
           .example = "graph.mtx --output components.csv"},
          run_components};
}

}  // namespace brink::app
