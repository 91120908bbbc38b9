#include "io/edges.hpp"

#include <fmt/format.h>

#include "brink/io/memory.hpp"
#include "io/pages.hpp"
#include "io/parallel.hpp"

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

void move_share_to_root(const Comm& comm, std::vector<EdgeBlock>& blocks) {
  const auto move_array = [&]<class T>(std::vector<EdgeBlock>& moving,
                                       std::vector<T>& (*array)(EdgeBlock&)) {
    const auto sizes = comm.gather_all(array(moving[comm.rank()]).size());
    std::vector<ConstBytes> outgoing(comm.size());
    std::vector<Bytes> incoming(comm.size());
    outgoing[0] = std::as_bytes(std::span(array(moving[comm.rank()])));
    for (int rank = 1; rank < comm.size() && comm.is_root(); ++rank) {
      reserve_mapped(array(moving[rank]), sizes[rank]);
      array(moving[rank]).resize(sizes[rank]);
      incoming[rank] = std::as_writable_bytes(std::span(array(moving[rank])));
    }
    comm.exchange(outgoing, incoming);
  };
  const std::uint64_t surplus = comm.is_root() ? 0 : blocks.size() / comm.size();
  for (std::uint64_t round = 0, rounds = comm.max(surplus); round < rounds; ++round) {
    std::vector<EdgeBlock> moving(comm.size());
    if (round < surplus) {
      moving[comm.rank()] = std::move(blocks.back());
      blocks.pop_back();
    }
    move_array(moving, +[](EdgeBlock& block) -> auto& { return block.ends.low; });
    move_array(moving, +[](EdgeBlock& block) -> auto& { return block.ends.high; });
    move_array(moving, +[](EdgeBlock& block) -> auto& { return block.weights; });
    for (EdgeBlock& block : moving) {
      if (comm.is_root() && block.size() > 0) blocks.push_back(std::move(block));
    }
  }
}

double graph_bytes(std::uint64_t vertices, std::uint64_t edges, bool weighted) {
  return 64.0 * vertices + (weighted ? 24.0 : 16.0) * edges;
}

void require_graph_memory(const Comm& comm, const std::string& name, std::uint64_t vertices,
                          std::uint64_t edges, bool weighted) {
  require_memory(
      comm, graph_bytes(vertices, edges, weighted) / comm.size(),
      fmt::format("{}: the declared size, {} vertices and {} edges,", name, vertices, edges));
}

}  // namespace io

std::vector<io::EdgeBlock> copy_edges(const GraphInput& input) {
  if (!input.prepared) return input.edges;
  std::vector<io::EdgeBlock> blocks;
  for (const io::RowBlock& rows : input.prepared->out) {
    blocks.push_back(io::edges_of(rows, !input.reading.directed));
  }
  return blocks;
}

void reverse_arcs(GraphInput& input, int threads) {
  if (!input.reading.directed) return;
  io::unprepare(input, false);
  io::parallel_for(threads, input.edges.size(), [&](std::size_t block) {
    for (auto* half : {&input.edges[block].ends.low, &input.edges[block].ends.high}) {
      for (std::size_t i = 0; i < half->size(); i += 2) std::swap((*half)[i], (*half)[i + 1]);
    }
  });
  input.reading.direction_reason += ", and --reverse turns each arc around";
}

}  // namespace brink
