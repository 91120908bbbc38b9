#include "graph/row_counter.hpp"

#include "brink/primitives/atomics.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {

constexpr int most_tables = 16;

RowCounter::RowCounter(const Array<std::uint64_t>& lengths)
    : lengths_(lengths.data()),
      rows_(lengths.size()),
      tables_(runs_on_host ? lesser(concurrency(), most_tables) : 0),
      low_bytes_(filled<std::uint8_t>("brink::low_bytes", tables_ * rows_, 0)) {}

void RowCounter::add(const RoutedRows routed) const {
  const Region region("count");
  const Atomics atomics;
  std::uint64_t* const lengths = lengths_;
  if (tables_ == 0) {
    return for_each_index(
        "brink::count_arcs", routed.count,
        KOKKOS_LAMBDA(std::uint64_t i) { atomics.fetch_add(lengths + routed.rows[i], 1); });
  }
  for_each_on_host("brink::count_arcs", tables_, [=, this](std::uint64_t table) {
    constexpr std::uint64_t lookahead = 64;
    std::uint8_t* const bytes = low_bytes_.data() + table * rows_;
    const std::uint32_t* const rows = routed.rows;
    const std::uint64_t end = routed.count * (table + 1) / tables_;
    for (std::uint64_t i = routed.count * table / tables_; i < end; ++i) {
      if (i + lookahead < end) prefetch(bytes + rows[i + lookahead]);
      if (++bytes[rows[i]] == 0) atomics.fetch_add(lengths + rows[i], 256);
    }
  });
}

void RowCounter::finish() const {
  const Region region("count");
  std::uint64_t* const lengths = lengths_;
  for (std::uint64_t table = 0; table < tables_; ++table) {
    const std::uint8_t* const bytes = low_bytes_.data() + table * rows_;
    for_each_index(
        "brink::add_low_bytes", rows_,
        KOKKOS_LAMBDA(std::uint64_t row) { lengths[row] += bytes[row]; });
  }
}

}  // namespace brink::detail
