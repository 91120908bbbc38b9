#pragma once

// Arcs are routed by slot, before the vertices have their order. These turn slots into indices.

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink::detail {

/// A column in the order in which rows are sorted.
enum HubKey : std::uint32_t {};

/// Each rank has numbered its own hubs first. So that they all come first in a row, the keys take
/// the grid column's ranks in turn.
class HubOrder {
 public:
  HubOrder(std::uint32_t ranks, std::uint32_t stride)
      : ranks_(ranks), stride_(stride), by_ranks_(ranks), by_stride_(stride) {}

  unsigned key_bits() const { return highest_one(ranks_ * stride_ - 1) + 1; }

  KOKKOS_FUNCTION HubKey key(Column column) const {
    const std::uint32_t rank = by_stride_.quotient(std::uint32_t{column});
    return key(rank, LocalIndex{column - rank * stride_});
  }
  KOKKOS_FUNCTION HubKey key(std::uint32_t rank, LocalIndex index) const {
    return HubKey{index * ranks_ + rank};
  }
  KOKKOS_FUNCTION Column column(HubKey key) const {
    const std::uint32_t index = by_ranks_.quotient(std::uint32_t{key});
    return Column{(key - index * ranks_) * stride_ + index};
  }

 private:
  std::uint32_t ranks_;
  std::uint32_t stride_;
  Divider by_ranks_;
  Divider by_stride_;
};

/// Collective. The row of each slot of the grid row, or `no_index`.
Array<std::uint32_t> rows_of_slots(const VertexSpace& space);

enum class ColumnForm { column, hub_key };

/// Collective. Replaces each of `count` slots of the grid column.
void resolve_columns(const VertexSpace& space, std::uint32_t* slots, std::uint64_t count,
                     ColumnForm form);

/// Collective. Replaces each of `count` columns of another indexing by the element of `new_column`
/// at its local index, on its owner. That array is as long as the other indexing's stride.
void translate_columns(const VertexSpace& space, const Array<std::uint32_t>& new_column,
                       std::uint32_t* columns, std::uint64_t count);

}  // namespace brink::detail
