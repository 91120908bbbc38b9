#include <Kokkos_Core.hpp>
#include <regex>

#include "brink/graph/generators.hpp"
#include "io/inapplicable_options.hpp"

namespace brink {

GraphInput read_or_generate(const Comm& comm, const std::vector<std::string>& paths,
                            const ReadOptions& options) {
  const std::regex generator_name("(kronecker|uniform|road):([^/.]{0,40})");
  std::smatch name;
  if (paths.size() != 1 || !std::regex_match(paths.front(), name, generator_name)) {
    ReadOptions threaded = options;
    if (threaded.threads == 0) threaded.threads = Kokkos::DefaultHostExecutionSpace().concurrency();
    return read_graph(comm, paths, threaded);
  }
  const std::string arguments = name[2];
  std::smatch numbers;
  if (!std::regex_match(arguments, numbers, std::regex(R"((\d{1,9})(?::(\d{1,19}))?)"))) {
    throw InputError(paths.front() +
                     ": write a scale and perhaps a seed, as in road:20 or road:20:7");
  }
  io::refuse_chosen_columns(paths.front(), options);
  io::refuse_vertex_list(paths.front(), options);
  Generator generator{name[1], std::stoull(numbers[1])};
  if (numbers[2].matched) generator.seed = std::stoull(numbers[2]);
  if (options.weights != Weights::ignore) generator.weights = GeneratedWeights::whole;
  GraphInput input = generate(comm, generator);
  input.reading.has_weights = input.reading.weighted;
  if (options.directed.value_or(false)) {
    input.reading.directed = true;
    input.reading.direction_reason = "--directed takes each generated edge as one arc";
  }
  if (options.reverse) reverse_arcs(input);
  return input;
}

}  // namespace brink
