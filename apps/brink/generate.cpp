#include "brink/graph/generators.hpp"
#include "commands.hpp"
#include "graph_output.hpp"

namespace brink::app {
namespace {

struct GenerateOptions : GraphOutput {
  Generator generator;
  bool weights = false;
};

void run_generate(Job& job, GenerateOptions options) {
  if (options.weights) options.generator.weights = GeneratedWeights::whole;
  options.write(job,
                [&] { return job.read([&] { return generate(job.comm(), options.generator); }); });
}

}  // namespace

Command generate_command() {
  const auto options = std::make_shared<GenerateOptions>();
  std::vector<Option> declared = options->declared();
  declared.insert(declared.begin(),
                  {{"KIND", &options->generator.kind, "kronecker, uniform or road", true},
                   {"--scale", &options->generator.scale, "The graph has 2^scale vertices", true},
                   {"--seed", &options->generator.seed, "Another seed gives another graph"},
                   {"--weights", &options->weights, "Give the edges whole weights from 1 to 255"}});
  return {{.name = "generate",
           .description = "Write a synthetic graph",
           .takes_graph = false,
           .takes_sources = false,
           .takes_output = false,
           .options = declared,
           .example = "road --scale 10 --weights --output graph.mtx"},
          [options](Job& job) { run_generate(job, *options); }};
}

}  // namespace brink::app
