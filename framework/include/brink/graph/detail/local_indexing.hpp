#pragma once

#include <cstdint>

#include "brink/graph/detail/indices.hpp"
#include "brink/graph/vertex.hpp"
#include "brink/primitives/bitmap.hpp"

namespace brink::detail {

/// How one rank indexes vertices. Every rank has `stride` local indices. Those of a grid row's
/// ranks, end to end, are the rows of a CSR block, and those of a grid column's are its columns.
struct LocalIndexing {
  std::uint32_t stride = 0;  ///< A multiple of 32, the same on all ranks.
  std::uint32_t owned = 0;
  /// A multiple of 32, the same on all ranks. No vertex from this local index on has an arc.
  std::uint32_t connected = 0;
  std::uint32_t row_count = 0;
  std::uint32_t column_count = 0;
  Row first_own_row{};
  Column first_own_column{};
  std::uint64_t first_column_id = 0;

  KOKKOS_FUNCTION Row row(LocalIndex v) const { return Row{first_own_row + std::uint32_t{v}}; }
  KOKKOS_FUNCTION Column column(LocalIndex v) const {
    return Column{first_own_column + std::uint32_t{v}};
  }
  /// These two are for this rank's own rows and columns.
  KOKKOS_FUNCTION LocalIndex index(Row row) const {
    return LocalIndex{row - std::uint32_t{first_own_row}};
  }
  KOKKOS_FUNCTION LocalIndex index(Column column) const {
    return LocalIndex{column - std::uint32_t{first_own_column}};
  }
  KOKKOS_FUNCTION bool owns(Row row) const { return index(row) < stride; }
  KOKKOS_FUNCTION bool owns(Column column) const { return index(column) < stride; }

  KOKKOS_FUNCTION Vertex vertex(LocalIndex v) const { return {v, id(column(v))}; }
  KOKKOS_FUNCTION GlobalVertex id(Column column) const {
    return GlobalVertex{first_column_id + column};
  }
  KOKKOS_FUNCTION int owner(GlobalVertex v) const {
    return static_cast<int>(static_cast<std::uint64_t>(v) / stride);
  }
  /// On the vertex's owner.
  KOKKOS_FUNCTION LocalIndex index(GlobalVertex v) const {
    return LocalIndex(static_cast<std::uint64_t>(v) % stride);
  }

  /// Whether this rank holds the whole of each of its vertices' rows, as in a grid of one column.
  KOKKOS_FUNCTION bool whole_rows() const { return row_count == stride; }

  /// This rank's part of a bitmap.
  KOKKOS_FUNCTION BitmapOf<LocalIndex> own(BitmapOf<Column> bits) const {
    return bits.from<LocalIndex>(first_own_column);
  }
  KOKKOS_FUNCTION BitmapOf<LocalIndex> own(BitmapOf<Row> bits) const {
    return bits.from<LocalIndex>(first_own_row);
  }
  /// The local indices below this are vertices that may have arcs.
  KOKKOS_FUNCTION std::uint32_t owned_connected() const { return min(owned, connected); }
  KOKKOS_FUNCTION std::uint32_t connected_words() const { return connected / word_bits; }
  /// The lanes of one of this rank's words that are vertices.
  KOKKOS_FUNCTION SubGroupMask owned_lanes(std::uint32_t word) const {
    return first_lanes(owned - min(word * word_bits, owned));
  }
};

/// The vertex in one lane of one of a rank's bitmap words.
KOKKOS_INLINE_FUNCTION LocalIndex index_at(std::uint32_t word, unsigned lane) {
  return LocalIndex{word * word_bits + lane};
}

}  // namespace brink::detail
