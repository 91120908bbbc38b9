#include "brink/algorithms/betweenness.hpp"

#include "brink/profile/region.hpp"
#include "commands.hpp"
#include "long_job.hpp"

namespace brink::app {
namespace {

void run_betweenness(Job& job, const CheckpointOptions& options) {
  LongJob sources(job, "betweenness", options);
  const std::vector<double> restored = sources.restore(1, 0);
  BetweennessSums total = in_region("allocate", [&] { return BetweennessSums(sources.graph()); });
  const auto sums = [&] {
    const Region region("export");
    std::vector<double> values = job.exported().values(total.sums());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] += restored[i];
    return values;
  };
  const auto add = [&](std::span<const GlobalVertex> batch) {
    for (const GlobalVertex source : batch) total.add_source(source);
  };
  job.results().set("seconds", sources.run(1, add, sums));

  std::vector<double> scores = sums();
  const double scale = betweenness_scale(sources.graph()) * sources.sampling_factor();
  for (double& score : scores) score *= scale;
  job.report_top("betweenness", job.exported().numbers(), scores);
  job.write({ResultColumn({"betweenness", Reals{std::move(scores)}})});
  sources.finish();
}

}  // namespace

Command betweenness_command() {
  const auto options = std::make_shared<CheckpointOptions>();
  return {{.name = "betweenness",
           .description = "Betweenness centrality: exact, or from the sources given",
           .options = options->declared()},
          [options](Job& job) { run_betweenness(job, *options); }};
}

}  // namespace brink::app
