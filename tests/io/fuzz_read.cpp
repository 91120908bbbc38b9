// Reads arbitrary bytes as a graph. The outcome must be a valid graph or an InputError, and the
// same with threads and a tiny buffer as with a large one, which alone lets the fast parser run.

#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "brink/io/read.hpp"

namespace {

using namespace brink;

/// A graph's ids and weights, or the message that refuses it.
std::vector<std::string> outcome(const Comm& comm, const std::string& path,
                                 const ReadOptions& options) {
  try {
    const GraphInput graph = read_graph(comm, {path}, options);
    std::vector<VertexNumber> ends;
    std::vector<double> weights;
    for (const detail::EdgeBlock& block : copy_edges(graph)) {
      if (block.weights.size() != (graph.reading.weighted ? block.size() : 0)) std::abort();
      for (std::size_t i = 0; i < block.ends.size(); ++i) ends.push_back(block.ends[i]);
      weights.insert(weights.end(), block.weights.begin(), block.weights.end());
    }
    const std::vector<std::string> ids = graph.ids.ids(ends);
    if (graph.ids.numbers(ids) != ends) std::abort();
    weights.resize(ids.size() / 2);
    std::vector<std::string> result{graph.reading.format, std::to_string(graph.reading.edges)};
    for (std::size_t i = 0; i < weights.size(); ++i) {
      if (options.weights == Weights::non_negative && !(weights[i] >= 0)) std::abort();
      result.push_back(ids[2 * i] + '\n' + ids[2 * i + 1] + '\n' +
                       std::to_string(std::bit_cast<std::uint64_t>(weights[i])));
    }
    std::sort(result.begin() + 2, result.end());  // Threads take a stream's rows in turns.
    return result;
  } catch (const InputError& error) {
    return {error.what()};
  }
}

Comm start_mpi() {
  MPI_Init(nullptr, nullptr);
  return Comm(MPI_COMM_WORLD);
}

}  // namespace

/// The last three bytes choose the options.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const Comm comm = start_mpi();
  static const std::string path =
      std::filesystem::temp_directory_path() / ("brink-fuzz-" + std::to_string(getpid()));
  if (size < 3) return 0;
  size -= 3;
  const std::uint8_t* choice = data + size;
  std::ofstream(path, std::ios::binary).write(reinterpret_cast<const char*>(data), size);

  ReadOptions options;
  const std::vector<std::string> formats = input_formats();
  if (choice[0] % 32U < formats.size()) options.format = formats[choice[0] % 32];
  options.weights = static_cast<Weights>(choice[1] % 3);
  if (choice[1] / 4 % 8 < 2) options.header = choice[1] / 4 % 8 == 1;
  if (choice[1] / 32 == 7) options.source_column = "3";
  if (choice[1] / 32 == 6) options.directed = choice[2] % 2 == 0;

  options.literal_ids = choice[1] / 32 == 5;
  if (choice[1] / 32 == 4) options.weight_column = "w";
  if (choice[0] / 32 == 7) options.vertices = path;

  const auto whole = outcome(comm, path, options);
  options.buffer_bytes = 1 + choice[2];
  options.threads = 1 + choice[2] % 3;
  const auto pieces = outcome(comm, path, options);
  unlink(path.c_str());
  if (whole != pieces) {
    std::cerr << whole[0] << '\n' << pieces[0] << '\n';
    std::abort();
  }
  return 0;
}
