#pragma once

// The arcs on their way from the input to the rows.

#include <cstdint>

#include "graph/build/placement.hpp"

namespace brink::detail {

/// An arc on the rank that will hold it. Its ends count slots, as those of an ArcEnd do.
struct SlotArc {
  std::uint32_t row;
  std::uint32_t column;
};

struct RoutedArcs {
  const SlotArc* arcs;
  const double* weights;  ///< Null if the graph has none.
  std::uint64_t count;
};

struct RoutedRows {
  const std::uint32_t* rows;
  std::uint64_t count;
};

/// Copies an arc to its position in a bucket.
struct PlaceArc {
  /// Two cache lines on, where this bucket will soon write.
  static constexpr unsigned lookahead = 128 / sizeof(SlotArc);

  RoutedArcs from;
  SlotArc* arcs;
  double* weights;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint64_t position) const {
    prefetch_to_write(arcs + position + lookahead);
    arcs[position] = from.arcs[i];
    if (from.weights != nullptr) weights[position] = from.weights[i];
  }
};

/// Lists the edges as arcs, and after them their reverses, with the rank that will hold each.
struct EdgeLocator {
  Placement placement;
  std::uint64_t edges;
  SlotArc* arcs;
  std::uint32_t* holders;

  template <class Number>
  KOKKOS_FORCEINLINE_FUNCTION void locate(std::uint64_t i, Number source, Number target) const {
    const ArcEnd u = placement(source);
    const ArcEnd v = placement(target);
    arcs[i].row = u.row_slot;
    arcs[i].column = v.column_slot;
    arcs[edges + i].row = v.row_slot;
    arcs[edges + i].column = u.column_slot;
    holders[i] = holder(u, v);
    holders[edges + i] = holder(v, u);
  }
};

/// Consecutive rows of a LocalCsr, whose columns are still hub keys.
struct RowsToSort {
  Array<std::uint64_t> offsets;  ///< From 0.
  Array<std::uint32_t> keys;
  Array<float> narrow_weights;
  Array<double> wide_weights;
  std::uint32_t* spare;  ///< Room for as many keys.
  unsigned key_bits;
};

}  // namespace brink::detail
