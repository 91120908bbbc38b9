// What the engine needs of a LocalCsr besides its arcs.

#include <algorithm>

#include "brink/primitives/scan.hpp"
#include "brink/profile/region.hpp"
#include "graph/build/rows.hpp"

namespace brink::detail {
namespace {

struct RowLengthMonoid {
  KOKKOS_FUNCTION static RowLengths identity() { return {}; }
  KOKKOS_FUNCTION static RowLengths combine(const RowLengths& a, const RowLengths& b) {
    return {max(a.longest, b.longest), max(a.longest_short, b.longest_short),
            a.arcs_in_long + b.arcs_in_long};
  }
};

RowLengths measure_rows(const CsrView csr, const VertexSpace& space) {
  RowLengths own;
  Kokkos::parallel_reduce(
      "brink::measure_rows", IndexRange(0, space.indexing.row_count),
      KOKKOS_LAMBDA(std::uint32_t row, RowLengths& partial) {
        const std::uint64_t length = csr.length(Row{row});
        const bool is_long = length > short_row_limit;
        partial = RowLengthMonoid::combine(
            partial, {length, is_long ? 0 : static_cast<std::uint32_t>(length), is_long * length});
      },
      Reducer<RowLengthMonoid, RowLengths>{&own});
  const Comm& comm = space.grid.all.comm();
  return {comm.max(own.longest),
          static_cast<std::uint32_t>(comm.max<std::uint64_t>(own.longest_short)),
          comm.sum(own.arcs_in_long)};
}

Array<std::uint32_t> mark_long_rows(const LocalCsr& csr, const VertexSpace& space) {
  const LocalIndexing indexing = space.indexing;
  // With one grid column the offsets tell, which saves an array.
  const auto lengths =
      indexing.whole_rows() ? Array<std::uint64_t>() : whole_row_lengths(csr, space);
  const CsrView view = csr.view();
  const auto words = allocate<std::uint32_t>("brink::long_rows", indexing.stride / word_bits);
  for_each_index(
      "brink::mark_long_rows", words.size(), KOKKOS_LAMBDA(std::uint32_t word) {
        std::uint32_t bits = 0;
        for (unsigned lane = 0; lane < word_bits; ++lane) {
          const LocalIndex v = index_at(word, lane);
          const std::uint64_t length =
              indexing.whole_rows() ? view.length(indexing.row(v)) : lengths.data()[v];
          bits |= std::uint32_t{length > short_row_limit} << lane;
        }
        words[word] = bits;
      });
  return words;
}

void split_rows(LocalCsr& csr, std::uint64_t row_count) {
  const CsrView view = csr.view();
  csr.first_segments = allocate<std::uint64_t>("brink::first_segments", row_count + 1);
  std::uint64_t* const first = csr.first_segments.data();
  const std::uint64_t count = scan_offsets(
      "brink::count_segments", first, row_count, KOKKOS_LAMBDA(std::uint32_t row) {
        const std::uint64_t length = view.length(Row{row});
        return length > RowSegments::longest_unsplit_row ? divide_up(length, RowSegments::most_arcs)
                                                         : 0;
      });
  csr.segment_rows = allocate<std::uint32_t>("brink::segment_rows", count);
  std::uint32_t* const rows = csr.segment_rows.data();
  for_each_index(
      "brink::list_segments", row_count, KOKKOS_LAMBDA(std::uint64_t row) {
        for (std::uint64_t i = first[row]; i < first[row + 1]; ++i) rows[i] = row;
      });
}

/// The copies never take much more than a quarter of the room that the rows do. Where there are
/// hubs, they come first in each row, and four neighbours nearly always decide.
unsigned first_neighbour_depth(const LocalCsr& csr, const VertexSpace& space) {
  const std::uint64_t rows_in_use =
      max<std::uint64_t>(space.connected_vertices * space.grid.shape.columns, 1);
  const std::uint64_t mean_row = space.grid.all.comm().sum(csr.arcs) / rows_in_use;
  const bool has_hubs = csr.lengths.longest > 8 * mean_row;
  return std::clamp<std::uint64_t>(divide_up(mean_row, 4), 1, has_hubs ? 4 : EllSlice::most_depth);
}

void copy_first_neighbours(LocalCsr& csr, const VertexSpace& space) {
  const LocalIndexing indexing = space.indexing;
  const CsrView view = csr.view();
  const unsigned depth = csr.first_neighbour_depth = first_neighbour_depth(csr, space);
  csr.first_neighbours =
      allocate<std::uint32_t>("brink::first_neighbours", std::size_t{depth} * indexing.row_count);
  std::uint32_t* const entries = csr.first_neighbours.data();
  for (std::uint32_t first = 0; first < indexing.row_count; first += indexing.stride) {
    for_each_index(
        "brink::copy_first_neighbours", indexing.connected, KOKKOS_LAMBDA(std::uint32_t index) {
          const Row row{first + index};
          for (std::uint64_t k = 0; k < depth; ++k) {
            entries[k * indexing.row_count + row] =
                k < view.length(row) ? view.columns[view.begin(row) + k] : no_index;
          }
        });
  }
}

}  // namespace

Array<std::uint64_t> whole_row_lengths(const LocalCsr& csr, const VertexSpace& space) {
  const CsrView view = csr.view();
  const auto lengths = allocate<std::uint64_t>("brink::row_lengths", space.indexing.row_count);
  for_each_index(
      "brink::row_lengths", lengths.size(),
      KOKKOS_LAMBDA(std::uint32_t row) { lengths[row] = view.length(Row{row}); });
  if (space.indexing.whole_rows()) return lengths;
  return space.grid.row.sum_segments(lengths.data(), space.indexing.stride);
}

void finish_rows(LocalCsr& csr, const VertexSpace& space) {
  const Region region("finish");
  csr.lengths = measure_rows(csr.view(), space);
  if (csr.lengths.longest > short_row_limit) csr.long_row_words = mark_long_rows(csr, space);
  if (csr.lengths.longest > RowSegments::longest_unsplit_row && Atomics().contended()) {
    split_rows(csr, space.indexing.row_count);
  }
  csr.most_segments = space.grid.all.comm().max<std::uint64_t>(csr.segment_rows.size());
  copy_first_neighbours(csr, space);
}

}  // namespace brink::detail
