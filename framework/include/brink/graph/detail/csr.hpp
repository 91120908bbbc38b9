#pragma once

#include <cstdint>

#include "brink/graph/detail/indices.hpp"
#include "brink/primitives/bitmap.hpp"
#include "brink/primitives/detail/prefetch.hpp"

namespace brink::detail {

/// This many valid columns can be read from any arc on, so a short row needs no loop.
inline constexpr unsigned column_slack = 4;

/// A row with more arcs than this is long: too long for one GPU lane, and long enough that a push
/// must divide its work by edge and not by vertex.
inline constexpr std::uint32_t short_row_limit = 32;

/// Arc weights, in single precision where that loses nothing. Without any, every weight is 1.
struct ArcWeights {
  float* narrow = nullptr;
  double* wide = nullptr;

  KOKKOS_FUNCTION double operator[](std::uint64_t arc) const {
    return narrow != nullptr ? narrow[arc] : wide != nullptr ? wide[arc] : 1.0;
  }
  KOKKOS_FUNCTION void prefetch(std::uint64_t arc) const {
    if (narrow != nullptr) prefetch_to_read(narrow + arc);
    if (wide != nullptr) prefetch_to_read(wide + arc);
  }
  KOKKOS_FUNCTION void set(std::uint64_t arc, double weight) const {
    if (narrow != nullptr) narrow[arc] = static_cast<float>(weight);
    if (wide != nullptr) wide[arc] = weight;
  }
};

/// The first `depth` columns of each row again, in ELLPACK form: the kth of a row is
/// `entries[k * pitch + row]`, or `no_index` past the row's end. Most bottom-up searches end here,
/// after one sequential read.
struct EllSlice {
  /// A GPU lane holds them all in registers.
  static constexpr unsigned most_depth = cpu_backend ? 8 : 4;

  const std::uint32_t* entries;
  std::uint64_t pitch;
  unsigned depth;
};

/// Some consecutive arcs of one row.
struct RowArcs {
  Row row;
  std::uint64_t first;
  std::uint64_t end;
};

/// A row so long that it would hold up the other threads is split into segments, which they share.
struct RowSegments {
  /// A GPU lane takes a row that is not split, and a warp a segment.
  static constexpr std::uint64_t longest_unsplit_row = cpu_backend ? 1024 : short_row_limit;
  static constexpr std::uint64_t most_arcs = cpu_backend ? 1024 : 256;

  std::uint64_t count;                ///< 0 where one thread does all the work.
  const std::uint32_t* rows;          ///< By segment.
  const std::uint64_t* first_of_row;  ///< By row, and the end.
};

/// A LocalCsr as plain pointers, which cost nothing to copy into a kernel.
struct CsrView {
  const std::uint64_t* offsets;
  const std::uint32_t* columns;
  ArcWeights weights;
  EllSlice first_neighbours;
  RowSegments segments;

  KOKKOS_FUNCTION std::uint64_t begin(Row row) const { return offsets[row]; }
  KOKKOS_FUNCTION std::uint64_t end(Row row) const { return (offsets + row)[1]; }
  KOKKOS_FUNCTION std::uint64_t length(Row row) const { return end(row) - begin(row); }
  KOKKOS_FUNCTION Column column(std::uint64_t arc) const { return Column{columns[arc]}; }
  KOKKOS_FUNCTION RowArcs arcs(Row row) const { return {row, begin(row), end(row)}; }

  KOKKOS_FUNCTION bool is_split(Row row) const {
    return segments.count != 0 && length(row) > RowSegments::longest_unsplit_row;
  }
  KOKKOS_FUNCTION RowArcs segment(std::uint64_t i) const {
    const Row row{segments.rows[i]};
    const std::uint64_t first =
        begin(row) + (i - segments.first_of_row[row]) * RowSegments::most_arcs;
    return {row, first, min(first + RowSegments::most_arcs, end(row))};
  }
};

/// The lengths of the rows of all ranks' blocks.
struct RowLengths {
  std::uint64_t longest = 0;
  std::uint32_t longest_short = 0;  ///< Of those within `short_row_limit`.
  std::uint64_t arcs_in_long = 0;
};

/// One rank's block of the adjacency matrix, in compressed sparse rows with the hubs first in each.
struct LocalCsr {
  Array<std::uint64_t> offsets;
  Array<std::uint32_t> columns;
  Array<float> narrow_weights;
  Array<double> wide_weights;
  Array<std::uint32_t> first_neighbours;
  unsigned first_neighbour_depth = 0;
  /// By local index: the vertices whose row may be long on some rank. Empty if there are none.
  Array<std::uint32_t> long_row_words;
  Array<std::uint32_t> segment_rows;
  Array<std::uint64_t> first_segments;
  std::uint64_t most_segments = 0;  ///< On any rank.
  std::uint64_t arcs = 0;           ///< On this rank.
  RowLengths lengths;

  bool weighted() const { return narrow_weights.size() + wide_weights.size() != 0; }
  ArcWeights weights() const {
    return {narrow_weights.size() != 0 ? narrow_weights.data() : nullptr,
            wide_weights.size() != 0 ? wide_weights.data() : nullptr};
  }
  BitmapOf<LocalIndex> long_rows() const {
    return BitmapOf<LocalIndex>(long_row_words.size() != 0 ? long_row_words.data() : nullptr);
  }
  CsrView view() const {
    return {offsets.data(),
            columns.data(),
            weights(),
            {first_neighbours.data(), offsets.size() - 1, first_neighbour_depth},
            {segment_rows.size(), segment_rows.data(), first_segments.data()}};
  }
};

}  // namespace brink::detail
