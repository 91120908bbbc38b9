#include "brink/algorithms/betweenness.hpp"

#include "brink/profile/region.hpp"
#include "commands.hpp"
#include "long_job.hpp"

namespace brink::app {
namespace {

/// Says whether the scores are less than exact: the table alone does not show it.
void describe_sources(Job& job, const LongJob& sources) {
  const bool estimated = sources.sampling_factor() > 1;
  const bool partial =
      job.settings().names_sources() && sources.source_count() < sources.graph().vertex_count();
  job.results()
      .set("estimated", estimated)
      .set("partial", partial)
      .set("sources", sources.source_count());
  const std::string count = std::to_string(sources.source_count());
  if (estimated) job.note("the scores are estimates; random sources used: " + count);
  if (partial) job.note("the scores count only the paths from the sources given");
}

void run_betweenness(Job& job, const CheckpointOptions& options) {
  LongJob sources(job, "betweenness", options, BetweennessSums::searches_per_source);
  const std::vector<double> restored = sources.restore(1, 0);
  BetweennessSums total = in_region(
      "allocate", [&] { return BetweennessSums(sources.graph(), sources.source_count()); });
  const auto sums = [&] {
    const Region region("export");
    std::vector<double> values = job.exported().values(total.sums());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += restored[i];
    return values;
  };
  const auto add = [&](std::span<const GlobalVertex> batch, const StopRequested& stop) {
    total.add_sources(batch, stop);
  };
  const double seconds = sources.run(total.batch_size(), add, sums);

  std::vector<double> scores = sums();
  const double scale = betweenness_scale(sources.graph()) * sources.sampling_factor();
  for (double& score : scores) score *= scale;
  describe_sources(job, sources);
  job.report_top("betweenness", job.exported().numbers(), scores);
  job.results().set("seconds", seconds);
  job.write({ResultColumn({"betweenness", Reals{std::move(scores)}})});
  sources.finish();
}

}  // namespace

Command betweenness_command() {
  const auto options = std::make_shared<CheckpointOptions>();
  return {{.name = "betweenness",
           .description = "Betweenness centrality: exact, or from the sources given",
           .options = options->declared(),
           .example = "graph.mtx --random-sources 100 --output betweenness.csv"},
          [options](Job& job) { run_betweenness(job, *options); }};
}

}  // namespace brink::app
