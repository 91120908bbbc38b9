#pragma once

// What the writers of the text formats share.

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "brink/io/output_file.hpp"
#include "brink/io/write_graph.hpp"
#include "io/blocks.hpp"
#include "io/write/cells.hpp"
#include "io/write/rounds.hpp"

namespace brink::io {

struct Edge {
  VertexNumber source;
  VertexNumber target;
  double weight;
};

inline Edge edge_at(const EdgeBlock& block, std::size_t i) {
  return {block.source(i), block.target(i), block.weights.empty() ? 1 : block.weights[i]};
}

/// Collective.
template <class Test>
bool any_edge(const Comm& comm, std::span<const EdgeBlock> blocks, Test test) {
  return comm.any(std::ranges::any_of(blocks, [&](const EdgeBlock& block) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      if (test(edge_at(block, i))) return true;
    }
    return false;
  }));
}

/// Collective. Appends what `put(text, edges)` makes of each batch of all ranks' edges, in the
/// order of the ranks. `put` may be collective.
template <class Put>
void write_edges(const Comm& comm, std::span<const EdgeBlock> blocks, OutputFile& file, Put put) {
  std::uint64_t count = 0;
  for (const EdgeBlock& block : blocks) count += block.size();
  std::vector<Edge> mine;
  Text text;
  std::size_t next = 0;  // In the first of `blocks`.
  for (Rounds rounds(comm, count); rounds.more(); rounds.advance()) {
    mine.resize(rounds.count());
    for (Edge& edge : mine) {
      for (; next == blocks[0].size(); next = 0) blocks = blocks.subspan(1);
      edge = edge_at(blocks[0], next++);
    }
    text.clear();
    put(text, rounds.scatter<Edge>(mine));
    file.append(text.view());
  }
}

inline void append_once(const Comm& comm, OutputFile& file, std::string_view text) {
  file.append(comm.is_root() ? text : "");
}

/// Collective. Whether each vertex number is an end of some edge.
bool all_are_named(const Comm& comm, const GraphInput& graph);

/// Collective. For the formats that keep the user's ids. Returns how many it gave a guard.
std::uint64_t write_edge_list(const Comm& comm, const GraphInput& graph, Style style,
                              IdSpelling spelling, OutputFile& file);

/// Collective. For the formats that number the vertices from 1. Commits `file`.
WrittenGraph write_numbered(const Comm& comm, GraphInput& graph, GraphFormat format,
                            IdSpelling spelling, OutputFile& file);

}  // namespace brink::io
