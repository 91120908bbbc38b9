#pragma once

// The steps that turn scattered arcs into a finished Adjacency.

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink::detail {

/// Rows are sorted by a key that takes the column's ranks in turn, since each rank has numbered its
/// own hubs first.
struct HubOrder {
  std::uint32_t ranks;
  std::uint32_t stride;
  Divider by_ranks{ranks};

  KOKKOS_FUNCTION std::uint32_t key(std::uint32_t rank, std::uint32_t index) const {
    return index * ranks + rank;
  }
  KOKKOS_FUNCTION std::uint32_t column(std::uint32_t key) const {
    const auto index = static_cast<std::uint32_t>(by_ranks.quotient(key));
    return (key - index * ranks) * stride + index;
  }
};

/// Collective. Makes room for `adjacency.arcs` columns and, if the graph has them, weights.
void allocate_arcs(Adjacency& adjacency, const VertexSpace& space);

/// Sorts rows of keys, merges repeats into the lightest, and turns the keys into columns.
void sort_and_merge(Adjacency& adjacency, HubOrder order);

/// Collective. Fills in the heads and the longest row.
void finish_rows(Adjacency& adjacency, const VertexSpace& space);

}  // namespace brink::detail
