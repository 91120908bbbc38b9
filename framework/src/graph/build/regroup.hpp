#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink::detail {

struct Grouping {
  Array<std::uint32_t> cell;  ///< By local index.
  std::uint32_t cells;
};

/// Collective, on a grid of one column. Deals whole cells to the ranks, and gives the vertices of
/// each consecutive local indices.
void regroup(Graph& graph, Grouping grouping);

}  // namespace brink::detail
