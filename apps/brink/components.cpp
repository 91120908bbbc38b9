#include "brink/algorithms/components.hpp"

#include "commands.hpp"

namespace brink::app {
namespace {

void run_components(Job& job) {
  const Graph& graph = job.load();
  Components found{};
  const double seconds = job.timed("search", [&] { found = components(graph); });
  job.results().set("components", found.count).set("seconds", seconds);
  if (job.settings().output.empty()) return;
  job.write({ResultColumn({"component", Vertices{job.exported().values(found.label)}})});
}

}  // namespace

Command components_command() {
  return {
      {.name = "components", .description = "Weakly connected components", .takes_sources = false},
      run_components};
}

}  // namespace brink::app
