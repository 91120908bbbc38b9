#include <algorithm>

#include "brink/graph/build.hpp"

namespace brink {
namespace {

std::vector<detail::EdgeBlock> blocks_of(const EdgeViews& edges, bool weighted) {
  const std::size_t count = edges.sources.size();
  if (edges.targets.size() != count || (weighted && edges.weights.size() != count)) {
    throw InputError("the views of sources, targets and weights differ in length");
  }
  std::vector<detail::EdgeBlock> blocks;
  for (std::size_t first = 0; first < count; first += detail::max_block_edges) {
    const std::size_t size = std::min(detail::max_block_edges, count - first);
    const auto sources = detail::to_host(edges.sources.data() + first, size);
    const auto targets = detail::to_host(edges.targets.data() + first, size);
    detail::EdgeBlock& block = blocks.emplace_back();
    block.ends.low.reserve(2 * size);
    for (std::size_t i = 0; i < size; ++i) {
      const std::uint64_t highest = std::max(sources[i], targets[i]);
      if (edges.vertices && highest >= *edges.vertices) {
        throw InputError("an edge names vertex " + std::to_string(highest) + ", but there are " +
                         std::to_string(*edges.vertices) + " vertices");
      }
      block.ends.push_back(sources[i]);
      block.ends.push_back(targets[i]);
    }
    if (weighted) block.weights = detail::to_host(edges.weights.data() + first, size);
  }
  return blocks;
}

}  // namespace

Graph graph_from_edges(const Comm& comm, const EdgeViews& edges, const BuildOptions& options) {
  const Reading reading{.name = "the edge views",
                        .format = "Kokkos Views",
                        .directed = edges.directed,
                        .direction_reason = "the caller says so",
                        .weighted = comm.any(edges.weights.size() != 0),
                        .edges = comm.sum<std::uint64_t>(edges.sources.size())};
  std::vector<detail::EdgeBlock> blocks;
  comm.run_and_share_errors([&] { blocks = blocks_of(edges, reading.weighted); });
  const Dictionary ids = edges.vertices ? Dictionary::range(comm, 0, *edges.vertices, false)
                                        : Dictionary::of_integers(comm, blocks);
  return build_graph(comm, {reading, ids, std::move(blocks), {}}, options);
}

}  // namespace brink
