#pragma once

// Arcs are routed by slot, before the vertices have their order. These turn slots into indices.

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
    const std::uint32_t index = by_ranks.quotient(key);
    return (key - index * ranks) * stride + index;
  }
};

/// Collective. The row of each slot of the grid row, or `no_index`.
Array<std::uint32_t> rows_of_slots(const VertexSpace& space);

enum class ColumnForm { column, hub_key };

/// Collective. Replaces each of `count` slots of the grid column.
void resolve_columns(const VertexSpace& space, std::uint32_t* slots, std::uint64_t count,
                     ColumnForm form);

}  // namespace brink::detail
