#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "brink/io/vertex_number.hpp"

namespace brink::detail {

/// 64-bit numbers that take 4 bytes each until one needs more.
struct NumberList {
  std::vector<std::uint32_t> low;
  std::vector<std::uint32_t> high;  ///< Empty, or as long as `low`.

  std::size_t size() const { return low.size(); }

  std::uint64_t operator[](std::size_t i) const {
    return high.empty() ? low[i] : (std::uint64_t{high[i]} << 32) | low[i];
  }

  void push_back(std::uint64_t number) {
    if (number >> 32 != 0 || !high.empty()) {
      high.resize(low.size());
      high.push_back(static_cast<std::uint32_t>(number >> 32));
    }
    low.push_back(static_cast<std::uint32_t>(number));
  }
};

/// Edges come in blocks so that each stage can free one as soon as it has used it.
inline constexpr std::size_t max_block_edges = std::size_t{1} << 18;

/// Edges as the input lists them, loops and repeats included.
struct EdgeBlock {
  NumberList ends;              ///< Source and target in turn.
  std::vector<double> weights;  ///< Empty, or one an edge.

  std::size_t size() const { return ends.size() / 2; }
  VertexNumber source(std::size_t edge) const { return ends[2 * edge]; }
  VertexNumber target(std::size_t edge) const { return ends[2 * edge + 1]; }
};

/// Rows of a built graph. A long row may be cut into several, also across blocks and ranks.
struct RowBlock {
  NumberList vertices;
  std::vector<std::uint32_t> lengths;  ///< One a row.
  NumberList neighbours;               ///< The rows end to end; at most `max_block_edges`.
  std::vector<double> weights;         ///< Empty, or one a neighbour.
};

/// A built graph's rows, free of repeats and in their best order, as a snapshot stores them.
struct PreparedRows {
  std::vector<RowBlock> out;  ///< Holds the loops, and both arcs of an undirected edge.
  std::vector<RowBlock> in;   ///< Empty for an undirected graph.
};

}  // namespace brink::detail
