#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"
#include "brink/io/edge_block.hpp"

namespace brink::detail {

/// Where the arc between two seats lies on the grid.
class Placement {
 public:
  Placement(const GridShape& shape, std::uint32_t slots)
      : grid_rows_(shape.rows), slots_(slots), by_grid_rows_(shape.rows) {}

  KOKKOS_FUNCTION std::uint32_t holder(Seat source, Seat target) const {
    return grid_column(target) * grid_rows_ + grid_row(source);
  }
  /// These count slots, not yet vertex indices, through the grid row's and grid column's ranks.
  KOKKOS_FUNCTION std::uint32_t row_slot(Seat source) const {
    return grid_column(source) * slots_ + source.slot;
  }
  KOKKOS_FUNCTION std::uint32_t column_slot(Seat target) const {
    return grid_row(target) * slots_ + target.slot;
  }

 private:
  KOKKOS_FUNCTION std::uint32_t grid_column(Seat seat) const {
    return by_grid_rows_.quotient(seat.owner);
  }
  KOKKOS_FUNCTION std::uint32_t grid_row(Seat seat) const {
    return seat.owner - grid_column(seat) * grid_rows_;
  }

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
