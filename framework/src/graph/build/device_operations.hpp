#pragma once

#include <cstdint>

#include "graph/build/kernels_sort.hpp"
#include "graph/build/routed_arcs.hpp"

namespace brink::detail {

/// See operations.hpp. A device gives each arc a thread, and updates the rows atomically.
struct DeviceOperations {
  class RowCounter {
   public:
    explicit RowCounter(const Array<std::uint64_t>& lengths) : lengths_(lengths.data()) {}

    void add(RoutedRows routed) const;
    void finish() const {}

   private:
    std::uint64_t* lengths_;
  };

  class RowFiller {
   public:
    /// `cursors` has the next free place of each row.
    RowFiller(const LocalCsr& csr, const Array<std::uint64_t>& cursors)
        : csr_(csr), cursors_(cursors.data()) {}

    void add(RoutedArcs routed) const;
    void flush() const {}

   private:
    const LocalCsr& csr_;
    std::uint64_t* cursors_;
  };

  /// For the edges from `first` of `ends`.
  static void locate_edges(EdgeLocator locator, NumberStage::Numbers ends, std::uint64_t first);

  /// Their scratch space takes under 2 GiB.
  static std::uint64_t arcs_per_sort() { return 1 << 27; }
  static void sort_rows(const RowsToSort& rows) { sort_with_kokkos_kernels(rows); }
};

}  // namespace brink::detail
