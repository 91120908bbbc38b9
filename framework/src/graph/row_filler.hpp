#pragma once

#include <cstdint>
#include <vector>

#include "graph/router.hpp"

namespace brink::detail {

/// Writes arcs that come in any order into their rows.
///
/// In a large graph on a CPU most such writes would miss the cache, and threads would need atomics.
/// So there the arcs are held back, and then written a band of rows at a time, each by one thread.
class RowFiller {
 public:
  /// `cursors` has the next free place of each row.
  RowFiller(const Adjacency& adjacency, const Array<std::uint64_t>& cursors);

  /// There is room to hold one in so many of the arcs, which takes 2 bytes for each input edge.
  static unsigned held_part(bool weighted) { return weighted ? 16 : 8; }

  void add(RoutedArcs routed);
  /// Writes what is held back.
  void flush();

 private:
  void hold(RoutedArcs routed);

  const Adjacency& adjacency_;
  std::uint64_t* cursors_;
  bool weighted_;
  bool holds_back_;
  unsigned band_shift_;
  std::uint32_t bands_;

  Array<SlotArc> held_;
  Array<double> held_weights_;
  std::vector<std::uint64_t> starts_{0};  // Of each band in each load that is held, and the end.
  Array<std::uint64_t> scratch_;
};

}  // namespace brink::detail
