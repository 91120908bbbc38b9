#include "io/edges.hpp"

#include <fmt/format.h>

#include "brink/io/memory.hpp"

namespace brink {
namespace io {

std::uint64_t count_edges(const Comm& comm, std::span<const EdgeBlock> blocks) {
  std::uint64_t count = 0;
  for (const EdgeBlock& block : blocks) count += block.size();
  return comm.sum(count);
}

void add_reverse_arcs(std::vector<EdgeBlock>& blocks, double sign) {
  for (std::size_t index = 0, count = blocks.size(); index < count; ++index) {
    const EdgeBlock& block = blocks[index];
    EdgeBlock reverse;
    reverse.ends.low.reserve(block.ends.size());
    reverse.weights.reserve(block.weights.size());
    for (std::size_t edge = 0; edge < block.size(); ++edge) {
      if (block.source(edge) == block.target(edge)) continue;
      reverse.ends.push_back(block.target(edge));
      reverse.ends.push_back(block.source(edge));
      if (!block.weights.empty()) reverse.weights.push_back(sign * block.weights[edge]);
    }
    if (reverse.size() > 0) blocks.push_back(std::move(reverse));
  }
}

EdgeBlock edges_of(const RowBlock& rows, bool each_pair_once) {
  EdgeBlock edges;
  std::size_t at = 0;
  for (std::size_t row = 0; row < rows.lengths.size(); ++row) {
    for (const std::size_t end = at + rows.lengths[row]; at < end; ++at) {
      if (each_pair_once && rows.neighbours[at] < rows.vertices[row]) continue;
      edges.ends.push_back(rows.vertices[row]);
      edges.ends.push_back(rows.neighbours[at]);
      if (!rows.weights.empty()) edges.weights.push_back(rows.weights[at]);
    }
  }
  edges.ends.low.shrink_to_fit();
  edges.weights.shrink_to_fit();
  return edges;
}

void unprepare(GraphInput& graph, bool each_pair_once) {
  if (!graph.prepared) return;
  graph.prepared->in.clear();
  graph.edges.clear();
  for (RowBlock& rows : graph.prepared->out) {
    graph.edges.push_back(edges_of(rows, each_pair_once));
    rows = {};
  }
  graph.prepared.reset();
}

void require_graph_memory(const Comm& comm, const std::string& name, std::uint64_t vertices,
                          std::uint64_t edges, bool weighted) {
  const double bytes = 64.0 * vertices + (weighted ? 24.0 : 16.0) * edges;
  require_memory(
      comm, bytes / comm.size(),
      fmt::format("{}: the declared size, {} vertices and {} edges,", name, vertices, edges));
}

}  // namespace io

std::vector<EdgeBlock> copy_edges(const GraphInput& input) {
  if (!input.prepared) return input.edges;
  std::vector<EdgeBlock> blocks;
  for (const RowBlock& rows : input.prepared->out) {
    blocks.push_back(io::edges_of(rows, !input.reading.directed));
  }
  return blocks;
}

}  // namespace brink
