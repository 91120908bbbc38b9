#include "graph/build/cpu_operations.hpp"

#include <array>

#include "brink/profile/region.hpp"
#include "graph/build/cpu_sort.hpp"
#include "graph/build/device_operations.hpp"

namespace brink::detail {
namespace {

/// More threads than this count no faster, and each table takes a byte a row.
constexpr int most_count_tables = 16;
/// How many arcs ahead a count is prefetched, to cover one trip to memory.
constexpr std::uint64_t count_lookahead = 64;
/// With fewer rows, the cursors stay in cache without buffering.
constexpr std::uint64_t many_rows = 1 << 19;
/// Enough bands that one's cursors fit in cache and the threads' shares even out.
constexpr std::uint64_t least_bands = 256;
/// The cache misses of this many writes overlap.
constexpr std::uint64_t writes_per_batch = 128;
/// Enough to hide the cost of handing a thread its next task.
constexpr std::uint64_t edges_per_task = 4096;

struct BandOfArc {
  const SlotArc* arcs;
  unsigned shift;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t i) const { return arcs[i].row >> shift; }
};

/// Finds the places of a batch before it writes any.
void write_arcs(const RoutedArcs routed, std::uint64_t* cursors, const LocalCsr& csr) {
  std::uint32_t* const columns = csr.columns.data();
  const ArcWeights weights = csr.weights();
  std::array<std::uint64_t, writes_per_batch> places;
  for (std::uint64_t first = 0; first < routed.count; first += writes_per_batch) {
    const std::uint64_t count = min(writes_per_batch, routed.count - first);
    const SlotArc* const arcs = routed.arcs + first;
    for (std::uint64_t i = 0; i < count; ++i) {
      places[i] = cursors[arcs[i].row]++;
      prefetch_to_read(columns + places[i]);
      prefetch_to_read(arcs + i + writes_per_batch);
    }
    for (std::uint64_t i = 0; i < count; ++i) columns[places[i]] = arcs[i].column;
    if (routed.weights == nullptr) continue;
    for (std::uint64_t i = 0; i < count; ++i) weights.prefetch(places[i]);
    for (std::uint64_t i = 0; i < count; ++i) weights.set(places[i], routed.weights[first + i]);
  }
}

// ThreadSanitizer cannot start a program that chooses between clones as it loads.
#if defined(__x86_64__) && defined(BRINK_BACKEND_CPU) && !defined(__SANITIZE_THREAD__)
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
void locate_by_vectors(const EdgeLocator locator, const std::uint32_t* ends, std::uint64_t first,
                       std::uint64_t end) {
  for (std::uint64_t i = first; i < end; ++i) locator.locate(i, ends[2 * i], ends[2 * i + 1]);
}

}  // namespace

CpuOperations::RowCounter::RowCounter(const Array<std::uint64_t>& lengths)
    : lengths_(lengths.data()),
      rows_(lengths.size()),
      tables_(min(concurrency(), most_count_tables)),
      low_bytes_(filled<std::uint8_t>("brink::low_bytes", tables_ * rows_, 0)) {}

void CpuOperations::RowCounter::add(const RoutedRows routed) const {
  const Region region("count");
  const Atomics atomics;
  for_each_on_host("brink::count_arcs", tables_, [=, this](std::uint64_t table) {
    std::uint64_t* const lengths = lengths_;
    std::uint8_t* const bytes = low_bytes_.data() + table * rows_;
    const std::uint32_t* const rows = routed.rows;
    const std::uint64_t end = routed.count * (table + 1) / tables_;
    for (std::uint64_t i = routed.count * table / tables_; i < end; ++i) {
      if (i + count_lookahead < end) prefetch_to_read(bytes + rows[i + count_lookahead]);
      if (++bytes[rows[i]] == 0) atomics.fetch_add(lengths + rows[i], 256);
    }
  });
}

void CpuOperations::RowCounter::finish() const {
  const Region region("count");
  std::uint64_t* const lengths = lengths_;
  for (std::uint64_t table = 0; table < tables_; ++table) {
    const std::uint8_t* const bytes = low_bytes_.data() + table * rows_;
    for_each_index(
        "brink::add_low_bytes", rows_,
        KOKKOS_LAMBDA(std::uint64_t row) { lengths[row] += bytes[row]; });
  }
}

CpuOperations::RowFiller::RowFiller(const LocalCsr& csr, const Array<std::uint64_t>& cursors)
    : csr_(csr),
      cursors_(cursors.data()),
      weighted_(csr.weighted()),
      buffers_(concurrency() > 1 || cursors.size() >= many_rows),
      band_shift_(highest_one(cursors.size() / least_bands | 1)),
      bands_((cursors.size() >> band_shift_) + 1) {}

void CpuOperations::RowFiller::add(const RoutedArcs routed) {
  if (!buffers_) {
    const Region region("place");
    return write_arcs(routed, cursors_, csr_);
  }
  if (starts_.back() + routed.count > arcs_.size()) flush();
  buffer(routed);
}

void CpuOperations::RowFiller::buffer(const RoutedArcs routed) {
  const Region region("buffer");
  grow(arcs_, "brink::buffered_arcs", max(routed.count, csr_.arcs / flushes_per_build(weighted_)));
  grow(weights_, "brink::buffered_weights", weighted_ ? arcs_.size() : 0);
  const std::uint64_t before = starts_.back();
  const auto starts =
      sort_(EvenSlices(routed.count, bands_), bands_, BandOfArc{routed.arcs, band_shift_},
            PlaceArc{routed, arcs_.data() + before, weights_.data() + (weighted_ ? before : 0)});
  for (std::uint32_t band = 1; band <= bands_; ++band) starts_.push_back(before + starts[band]);
}

void CpuOperations::RowFiller::flush() {
  if (starts_.size() == 1) return;
  const Region region("place");
  for_each_on_host("brink::place_bands", bands_, [this](std::uint64_t band) {
    for (std::uint64_t piece = band; piece + 1 < starts_.size(); piece += bands_) {
      const std::uint64_t first = starts_[piece];
      write_arcs({arcs_.data() + first, weighted_ ? weights_.data() + first : nullptr,
                  starts_[piece + 1] - first},
                 cursors_, csr_);
    }
  });
  starts_.resize(1);
}

void CpuOperations::locate_edges(const EdgeLocator locator, const NumberStage::Numbers ends,
                                 std::uint64_t first) {
  // Vector instructions serve only 32-bit numbers.
  if (ends.high != nullptr) return DeviceOperations::locate_edges(locator, ends, first);
  const std::uint64_t tasks = divide_up(locator.edges, edges_per_task);
  for_each_on_host("brink::locate_edges", tasks, [=](std::uint64_t task) {
    locate_by_vectors(locator, ends.low + 2 * first, task * edges_per_task,
                      min((task + 1) * edges_per_task, locator.edges));
  });
}

void CpuOperations::sort_rows(const RowsToSort& rows) {
  if (rows.narrow_weights.size() + rows.wide_weights.size() != 0) {
    return sort_with_kokkos_kernels(rows);
  }
  const std::uint64_t* const offsets = rows.offsets.data();
  std::uint32_t* const keys = rows.keys.data();
  for_each_on_host("brink::sort_keys", rows.offsets.size() - 1, [=, &rows](std::uint64_t row) {
    sort_keys({keys + offsets[row], keys + offsets[row + 1]}, rows.spare + offsets[row],
              rows.key_bits);
  });
}

}  // namespace brink::detail
