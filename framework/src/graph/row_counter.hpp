#pragma once

#include <cstdint>

#include "graph/router.hpp"

namespace brink::detail {

/// Adds up the lengths of the rows, from arcs that come in any order.
///
/// A CPU thread counts in a byte a row, which stays in cache far longer than the lengths would, and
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
  std::uint64_t tables_;  // None on a device.
  Array<std::uint8_t> low_bytes_;
};

}  // namespace brink::detail
