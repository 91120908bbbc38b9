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

struct MergeScratch {
  Array<std::uint64_t> sorted_offsets;
  Array<std::uint64_t> merged_offsets;
  Array<std::uint32_t> columns;
  Array<double> weights;
};

/// Sorts and merges one slab, and moves it down to begin at `csr.arcs`.
void merge_slab(LocalCsr& csr, const Slab slab, const HubOrder order, MergeScratch& scratch) {
  const bool weighted = csr.weighted();
  grow(scratch.sorted_offsets, "brink::sorted_offsets", slab.rows + 1);
  grow(scratch.merged_offsets, "brink::merged_offsets", slab.rows + 1);
  grow(scratch.columns, "brink::merged_columns", slab.arcs);
  grow(scratch.weights, "brink::merged_weights", weighted ? slab.arcs : 0);
  std::uint64_t* const offsets = csr.offsets.data() + slab.first_row;
  std::uint64_t* const sorted = scratch.sorted_offsets.data();
  std::uint64_t* const merged = scratch.merged_offsets.data();
  std::uint32_t* const merged_columns = scratch.columns.data();
  const ArcWeights merged_weights{nullptr, weighted ? scratch.weights.data() : nullptr};
  std::uint32_t* const columns = csr.columns.data();
  const std::uint32_t* const keys = columns + slab.first_arc;
  const ArcWeights weights = csr.weights();

  for_each_index(
      "brink::slab_offsets", slab.rows + 1,
      KOKKOS_LAMBDA(std::uint64_t row) { sorted[row] = offsets[row] - slab.first_arc; });
  if (longest_of(sorted, slab.rows) <= insertion_sort_limit) {
    sort_short_rows(csr, slab);
  } else {
    BuildOperations::sort_rows(
        {Kokkos::subview(scratch.sorted_offsets, std::pair(0UL, slab.rows + 1)),
         part_of(csr.columns, slab), part_of(csr.narrow_weights, slab),
         part_of(csr.wide_weights, slab), merged_columns, order.key_bits()});
  }

  for_each_index(
      "brink::count_distinct", slab.rows, KOKKOS_LAMBDA(std::uint64_t row) {
        std::uint64_t distinct = sorted[row] < sorted[row + 1] ? 1 : 0;
        for (auto i = sorted[row] + 1; i < sorted[row + 1]; ++i) distinct += keys[i] != keys[i - 1];
        merged[row] = distinct;
      });
  const std::uint64_t kept = scan_offsets(
      "brink::merged_offsets", merged, slab.rows,
      KOKKOS_LAMBDA(std::uint64_t row) { return merged[row]; });

  // Kokkos Kernels would merge by adding the weights, where a path needs the least.
  const std::uint64_t start = csr.arcs;
  for_each_index(
      "brink::merge_rows", slab.rows, KOKKOS_LAMBDA(std::uint64_t row) {
        offsets[row] = start + merged[row];
        std::uint64_t at = merged[row] - 1;
        for (std::uint64_t i = sorted[row], first = i, end = sorted[row + 1]; i < end; ++i) {
          const bool fresh = i == first || keys[i] != keys[i - 1];
          at += fresh;
          merged_columns[at] = order.column(HubKey{keys[i]});
          if (!weighted) continue;
          const double weight = weights[slab.first_arc + i];
          merged_weights.set(at, fresh ? weight : min(weight, merged_weights[at]));
        }
      });
  copy_on_device(columns + start, merged_columns, kept * sizeof(std::uint32_t));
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
    merge_slab(csr, slab, order, scratch);
    row += slab.rows;
  }
  fill(csr.offsets.data() + row_count, 1, csr.arcs);
  fill(csr.columns.data() + csr.arcs, column_slack, 0U);
}

}  // namespace brink::detail
