#include "brink/algorithms/closeness.hpp"

#include <algorithm>

#include "brink/graph/lookup.hpp"
#include "brink/profile/region.hpp"
#include "commands.hpp"
#include "long_job.hpp"

namespace brink::app {
namespace {

/// The saved values of one vertex.
enum Field : std::size_t { closeness_field, harmonic_field, eccentricity_field, field_count };
constexpr double not_measured = -1;

void report(Job& job, const std::vector<double>& fields) {
  const std::vector<VertexNumber>& numbers = job.exported().numbers();
  Vertices vertices;
  Reals closeness;
  Reals harmonic;
  Integers eccentricity;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const double* const own = &fields[i * field_count];
    if (own[closeness_field] == not_measured) continue;
    vertices.values.push_back(numbers[i]);
    closeness.values.push_back(own[closeness_field]);
    harmonic.values.push_back(own[harmonic_field]);
    eccentricity.values.push_back(static_cast<std::uint64_t>(own[eccentricity_field]));
  }
  job.report_top("closeness", vertices.values, closeness.values);
  job.write_rows({{"vertex", vertices},
                  {"closeness", closeness},
                  {"harmonic", harmonic},
                  {"eccentricity", eccentricity}});
}

void run_closeness(Job& job, const CheckpointOptions& options) {
  LongJob sources(job, "closeness", options, 1);
  std::vector<double> fields = sources.restore(field_count, not_measured);
  const std::vector<VertexNumber>& own = job.exported().numbers();
  ClosenessMeter meter = in_region("allocate", [&] { return ClosenessMeter(sources.graph()); });
  const auto measure = [&](std::span<const GlobalVertex> batch, const StopRequested& stop) {
    const std::vector<Closeness> results = meter.measure(batch, stop);
    const std::vector<VertexNumber> numbers = numbers_of(sources.graph(), batch);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const auto place = std::ranges::lower_bound(own, numbers[i]);
      if (place == own.end() || *place != numbers[i]) continue;
      double* const saved = &fields[(place - own.begin()) * field_count];
      saved[closeness_field] = results[i].closeness;
      saved[harmonic_field] = results[i].harmonic;
      saved[eccentricity_field] = static_cast<double>(results[i].eccentricity);
    }
  };
  const double seconds = sources.run(Sweeper::sources_per_sweep, measure, [&] { return fields; });
  report(job, fields);
  job.results().set("seconds", seconds);
  sources.finish();
}

}  // namespace

Command closeness_command() {
  const auto options = std::make_shared<CheckpointOptions>();
  return {{.name = "closeness",
           .description =
               "Closeness, harmonic centrality and eccentricity of all vertices, or of the sources",
           .options = options->declared(),
           .example = "graph.mtx --output closeness.csv --resume"},
          [options](Job& job) { run_closeness(job, *options); }};
}

}  // namespace brink::app
