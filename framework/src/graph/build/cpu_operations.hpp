#pragma once

#include <cstdint>
#include <vector>

#include "brink/primitives/detail/counting_sort.hpp"
#include "graph/build/routed_arcs.hpp"

namespace brink::detail {

/// See operations.hpp. A CPU arranges its work so that most of it stays in cache.
struct CpuOperations {
  /// A thread counts in one byte a row, which stays in cache far longer than the lengths would, and
  /// touches a length only when its byte wraps.
  class RowCounter {
   public:
    explicit RowCounter(const Array<std::uint64_t>& lengths);

    void add(RoutedRows routed) const;
    /// Completes the lengths. Call it once, last.
    void finish() const;

   private:
    std::uint64_t* lengths_;
    std::uint64_t rows_;
    std::uint64_t tables_;
    Array<std::uint8_t> low_bytes_;
  };

  /// In a large graph most writes would miss the cache, and threads would need atomics. So there
  /// the arcs are buffered, and then written a band of rows at a time, each by one thread.
  class RowFiller {
   public:
    /// `cursors` has the next free place of each row.
    RowFiller(const LocalCsr& csr, const Array<std::uint64_t>& cursors);

    void add(RoutedArcs routed);
    /// Writes what is buffered.
    void flush();

   private:
    void buffer(RoutedArcs routed);

    const LocalCsr& csr_;
    std::uint64_t* cursors_;
    bool weighted_;
    bool buffers_;
    unsigned band_shift_;
    std::uint32_t bands_;

    Array<SlotArc> arcs_;
    Array<double> weights_;
    std::vector<std::uint64_t> starts_{0};  // Of each band in each buffered batch, and the end.
    CountingSort sort_;
  };

  /// A RowFiller buffers one in so many of the arcs, which takes 2 bytes for each input edge.
  static unsigned flushes_per_build(bool weighted) { return weighted ? 16 : 8; }

  /// For the edges from `first` of `ends`.
  static void locate_edges(EdgeLocator locator, NumberStage::Numbers ends, std::uint64_t first);

  /// Each thread's keys and their scratch space stay in its cache.
  static std::uint64_t arcs_per_sort() { return std::uint64_t{1 << 17} * concurrency(); }
  static void sort_rows(const RowsToSort& rows);
};

}  // namespace brink::detail
