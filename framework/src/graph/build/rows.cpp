#include "graph/build/rows.hpp"

#include "brink/primitives/scan.hpp"
#include "brink/profile/region.hpp"
#include "graph/build/operations.hpp"

namespace brink::detail {
namespace {

/// Consecutive rows that are sorted together, so that the scratch space stays small.
struct Slab {
  std::uint64_t first_row;
  std::uint64_t rows;
  std::uint64_t first_arc;
  std::uint64_t arcs;
};

Slab slab_from(const Array<std::uint64_t>& offsets, std::uint64_t first_row) {
  const std::uint64_t most = BuildOperations::arcs_per_sort();
  const std::uint64_t first_arc = value_on_host(offsets.data() + first_row);
  std::uint64_t end = first_row + 1;
  for (std::uint64_t leap = most; leap != 0; leap /= 2) {
    if (end + leap < offsets.size() && end + leap - first_row <= most &&
        value_on_host(offsets.data() + end + leap) - first_arc <= most) {
      end += leap;
    }
  }
  return {first_row, end - first_row, first_arc, value_on_host(offsets.data() + end) - first_arc};
}

template <class T>
Array<T> part_of(const Array<T>& all, const Slab& slab) {
  if (all.size() == 0) return all;
  return Kokkos::subview(all, std::pair(slab.first_arc, slab.first_arc + slab.arcs));
}

std::uint64_t longest_of(const std::uint64_t* offsets, std::uint64_t rows) {
  std::uint64_t longest = 0;
  Kokkos::parallel_reduce(
      "brink::longest_row", IndexRange(0, rows),
      KOKKOS_LAMBDA(std::uint64_t row, std::uint64_t& most) {
        most = max(most, offsets[row + 1] - offsets[row]);
      },
      Kokkos::Max<std::uint64_t>(longest));
  return longest;
}

/// Kokkos Kernels' radix sort takes 200 ns for a row, however short.
constexpr std::uint64_t insertion_sort_limit = 16;

void sort_short_rows(const LocalCsr& csr, const Slab slab) {
  const std::uint64_t* const offsets = csr.offsets.data() + slab.first_row;
  std::uint32_t* const keys = csr.columns.data();
  const ArcWeights weights = csr.weights();
  for_each_index(
      "brink::sort_short_rows", slab.rows, KOKKOS_LAMBDA(std::uint64_t row) {
        for (std::uint64_t first = offsets[row], i = first + 1; i < offsets[row + 1]; ++i) {
          const std::uint32_t key = keys[i];
          const double weight = weights[i];
          std::uint64_t at = i;
          for (; at > first && keys[at - 1] > key; --at) {
            keys[at] = keys[at - 1];
            weights.set(at, weights[at - 1]);
          }
          keys[at] = key;
          weights.set(at, weight);
        }
      });
}

/// A bit for each arc of a sorted slab, set if it is the first between its ends.
struct DistinctArcs {
  BitmapOf<std::uint64_t> marks;
  std::uint64_t* before_word;

  KOKKOS_FUNCTION std::uint64_t count_before(std::uint64_t arc) const {
    return before_word[arc / word_bits] + count_ones(*marks.word(arc) & (marks.bit(arc) - 1));
  }
};

struct MergeScratch {
  Array<std::uint64_t> sorted_offsets;
  Array<std::uint32_t> distinct_words;
  Array<std::uint64_t> before_word;
  Array<std::uint32_t> columns;
  Array<double> weights;
};

void sort_slab(const LocalCsr& csr, const Slab slab, const HubOrder order, MergeScratch& scratch) {
  grow(scratch.sorted_offsets, "brink::sorted_offsets", slab.rows + 1);
  grow(scratch.columns, "brink::merged_columns", slab.arcs);
  const std::uint64_t* const offsets = csr.offsets.data() + slab.first_row;
  std::uint64_t* const sorted = scratch.sorted_offsets.data();
  for_each_index(
      "brink::slab_offsets", slab.rows + 1,
      KOKKOS_LAMBDA(std::uint64_t row) { sorted[row] = offsets[row] - slab.first_arc; });
  if (longest_of(sorted, slab.rows) <= insertion_sort_limit) return sort_short_rows(csr, slab);
  BuildOperations::sort_rows(
      {Kokkos::subview(scratch.sorted_offsets, std::pair(0UL, slab.rows + 1)),
       part_of(csr.columns, slab), part_of(csr.narrow_weights, slab),
       part_of(csr.wide_weights, slab), scratch.columns.data(), order.key_bits()});
}

/// The work is divided by arcs and not by rows, so that a hub holds up no thread.
DistinctArcs mark_distinct(const std::uint32_t* keys, const Slab slab, MergeScratch& scratch) {
  const std::uint64_t words = slab.arcs / word_bits + 1;
  grow(scratch.distinct_words, "brink::distinct_arcs", words);
  grow(scratch.before_word, "brink::distinct_before", words + 1);
  const DistinctArcs distinct{BitmapOf<std::uint64_t>(scratch.distinct_words.data()),
                              scratch.before_word.data()};
  for_each_index(
      "brink::mark_distinct", words, KOKKOS_LAMBDA(std::uint64_t word) {
        const std::uint64_t first = word * word_bits;
        std::uint32_t bits = 0;
        for (std::uint64_t i = min(first + word_bits, slab.arcs); i-- > first;) {
          bits = 2 * bits + (i == 0 || keys[i] != keys[i - 1]);
        }
        distinct.marks.words()[word] = bits;
      });
  // A row may begin with the key that ends the one before.
  const std::uint64_t* const sorted = scratch.sorted_offsets.data();
  const Atomics atomics;
  for_each_index(
      "brink::mark_row_starts", slab.rows, KOKKOS_LAMBDA(std::uint64_t row) {
        const std::uint64_t i = sorted[row];
        if (i == 0 || i == sorted[row + 1] || keys[i] != keys[i - 1]) return;
        distinct.marks.set(atomics, i);
      });
  scan_offsets(
      "brink::count_distinct", distinct.before_word, words,
      KOKKOS_LAMBDA(std::uint64_t word) { return count_ones(distinct.marks.words()[word]); });
  return distinct;
}

/// Merges the parallel arcs of a sorted slab, and moves it down to begin at `csr.arcs`. Kokkos
/// Kernels would add their weights, where a path needs the least.
void merge_slab(LocalCsr& csr, const Slab slab, const HubOrder order, MergeScratch& scratch) {
  const bool weighted = csr.weighted();
  grow(scratch.weights, "brink::merged_weights", weighted ? slab.arcs : 0);
  double* const merged_weights = scratch.weights.data();
  std::uint32_t* const merged_columns = scratch.columns.data();
  const std::uint32_t* const keys = csr.columns.data() + slab.first_arc;
  const ArcWeights weights = csr.weights();
  const DistinctArcs distinct = mark_distinct(keys, slab, scratch);
  const std::uint64_t words = slab.arcs / word_bits + 1;
  for_each_index(
      "brink::merge_arcs", words, KOKKOS_LAMBDA(std::uint64_t word) {
        std::uint64_t at = distinct.before_word[word];
        for (std::uint32_t bits = distinct.marks.words()[word]; bits != 0; bits &= bits - 1, ++at) {
          std::uint64_t i = word * word_bits + lowest_one(bits);
          merged_columns[at] = order.column(HubKey{keys[i]});
          if (!weighted) continue;
          double least = weights[slab.first_arc + i];
          for (++i; i < slab.arcs && !distinct.marks.test_read_only(i); ++i)
            least = min(weights[slab.first_arc + i], least);
          merged_weights[at] = least;
        }
      });

  const std::uint64_t start = csr.arcs;
  const std::uint64_t kept = value_on_host(distinct.before_word + words);
  const std::uint64_t* const sorted = scratch.sorted_offsets.data();
  std::uint64_t* const offsets = csr.offsets.data() + slab.first_row;
  for_each_index(
      "brink::merged_offsets", slab.rows, KOKKOS_LAMBDA(std::uint64_t row) {
        offsets[row] = start + distinct.count_before(sorted[row]);
      });
  copy_on_device(csr.columns.data() + start, merged_columns, kept * sizeof(std::uint32_t));
  for_each_index(
      "brink::move_weights", weighted ? kept : 0,
      KOKKOS_LAMBDA(std::uint64_t i) { weights.set(start + i, merged_weights[i]); });
  csr.arcs += kept;
}

}  // namespace

void allocate_arcs(LocalCsr& csr, const VertexSpace& space) {
  space.grid.all.comm().run_and_share_errors([&] {
    csr.columns = allocate<std::uint32_t>("brink::columns", csr.arcs + column_slack);
    fill(csr.columns.data() + csr.arcs, column_slack, 0U);
    if (!space.reading.weighted) return;
    if (space.weights.single_precision) {
      csr.narrow_weights = allocate<float>("brink::weights", csr.arcs);
    } else {
      // Huge pages would all be touched at once, before the input has been freed.
      csr.wide_weights = Array<double>(
          Kokkos::view_alloc(Kokkos::WithoutInitializing, "brink::weights"), csr.arcs);
    }
  });
}

void sort_and_merge(LocalCsr& csr, HubOrder order) {
  const Region region("sort");
  const std::uint64_t row_count = csr.offsets.size() - 1;
  MergeScratch scratch;
  csr.arcs = 0;
  for (std::uint64_t row = 0; row < row_count;) {
    const Slab slab = slab_from(csr.offsets, row);
    sort_slab(csr, slab, order, scratch);
    merge_slab(csr, slab, order, scratch);
    row += slab.rows;
  }
  fill(csr.offsets.data() + row_count, 1, csr.arcs);
  fill(csr.columns.data() + csr.arcs, column_slack, 0U);
}

}  // namespace brink::detail
