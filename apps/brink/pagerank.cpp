#include "brink/algorithms/pagerank.hpp"

#include <cmath>

#include "commands.hpp"

namespace brink::app {
namespace {

void run_pagerank(Job& job, PageRankOptions options) {
  const Graph& graph = job.load();
  // Plain power iteration would take so many steps, and 32 of those stand for a search.
  const double steps = std::log(options.tolerance) / std::log(options.damping);
  job.expect_searches(steps / 32);
  if (job.settings().chooses_sources()) options.seeds = job.sources().vertices;
  PageRank found{};
  const double seconds = job.timed("search", [&] { found = pagerank(graph, options); });
  const Export& exported = job.exported();
  job.report_top("pagerank", exported.numbers(), exported.values(found.score));
  job.results()
      .set("iterations", found.iterations)
      .set("change", found.change)
      .set("seconds", seconds);
  job.write({{"pagerank", found.score}});
}

}  // namespace

Command pagerank_command() {
  const auto options = std::make_shared<PageRankOptions>();
  return {{.name = "pagerank",
           .description = "PageRank; with sources, the walk restarts only at them",
           .options = {{"--damping", &options->damping, "The chance that the walk goes on"},
                       {"--tolerance", &options->tolerance,
                        "Stop at this change, summed over all vertices"},
                       {"--max-iterations", &options->max_iterations, "Fail after this many"}},
           .example = "graph.mtx --damping 0.9 --output ranks.csv"},
          [options](Job& job) { run_pagerank(job, *options); }};
}

}  // namespace brink::app
