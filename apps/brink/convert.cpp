#include "brink/graph/generators.hpp"
#include "commands.hpp"
#include "graph_output.hpp"

namespace brink::app {
namespace {

struct ConvertOptions : GraphOutput {
  bool drop_weights = false;
};

void run_convert(Job& job, const ConvertOptions& options) {
  ReadOptions reading = job.settings().reading;
  reading.weights = options.drop_weights ? Weights::ignore : Weights::keep;
  options.write(job, [&] {
    return job.read([&] { return read_or_generate(job.comm(), job.settings().paths, reading); });
  });
}

}  // namespace

Command convert_command() {
  const auto options = std::make_shared<ConvertOptions>();
  std::vector<Option> declared = options->declared();
  declared.push_back({"--no-weights", &options->drop_weights, "Leave the weights out, unread"});
  return {{.name = "convert",
           .description = "Write the graph in another format, or as a snapshot that loads fast",
           .takes_sources = false,
           .takes_output = false,
           .options = declared,
           .example = "graph.mtx --output graph.brink"},
          [options](Job& job) { run_convert(job, *options); }};
}

}  // namespace brink::app
