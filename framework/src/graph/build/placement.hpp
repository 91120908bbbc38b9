#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"
#include "brink/io/detail/edge_block.hpp"

namespace brink::detail {

/// What a vertex adds to the place of an arc on the grid.
struct ArcEnd {
  /// These count slots, not yet vertex indices, through the grid row's and grid column's ranks.
  std::uint32_t row_slot;
  std::uint32_t column_slot;
  std::uint32_t grid_row;
  std::uint32_t top_rank;  ///< Of its grid column.
};

/// The rank that holds an arc.
KOKKOS_INLINE_FUNCTION std::uint32_t holder(ArcEnd source, ArcEnd target) {
  return target.top_rank + source.grid_row;
}

/// Finds the ArcEnd of a vertex number.
class Placement {
 public:
  explicit Placement(const VertexSpace& space)
      : partition_(space.numbering.partition),
        grid_rows_(space.grid.shape.rows),
        slots_(partition_.slots(space.ids.size())),
        by_grid_rows_(grid_rows_) {}

  template <class Number>
  KOKKOS_FUNCTION ArcEnd operator()(Number number) const {
    const OwnerAndSlot place = partition_.locate(number);
    const std::uint32_t grid_column = by_grid_rows_.quotient(place.owner);
    const std::uint32_t grid_row = place.owner - grid_column * grid_rows_;
    return {grid_column * slots_ + place.slot, grid_row * slots_ + place.slot, grid_row,
            place.owner - grid_row};
  }

 private:
  BlockCyclicPartition partition_;
  std::uint32_t grid_rows_;
  std::uint32_t slots_;
  Divider by_grid_rows_;
};

/// Shows kernels one NumberList at a time.
class NumberStage {
 public:
  struct Numbers {
    const std::uint32_t* low;
    const std::uint32_t* high;

    KOKKOS_FUNCTION VertexNumber operator[](std::uint64_t i) const {
      return high == nullptr ? low[i] : std::uint64_t{high[i]} << 32 | low[i];
    }
  };

  Numbers operator()(const NumberList& list) {
    return {staged(std::span(list.low), low_), staged(std::span(list.high), high_)};
  }

 private:
  Array<std::uint32_t> low_;
  Array<std::uint32_t> high_;
};

}  // namespace brink::detail
