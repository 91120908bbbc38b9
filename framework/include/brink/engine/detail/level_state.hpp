#pragma once

#include <cstdint>

#include "brink/engine/detail/bucket_queue.hpp"
#include "brink/engine/kernel.hpp"

namespace brink::detail {

/// What one rank's threads count while they make a frontier. Three sets are used in rotation, so
/// that with no extra barrier one is written, the one before is read, and the third is cleared.
struct alignas(64) LevelCounters {
  static constexpr unsigned sets = 3;

  std::uint64_t next_size;
  std::uint32_t next_has_long_rows;  ///< 0 or 1.
  std::uint32_t relay_rounds;        ///< The most of any team.
  std::uint64_t listed;              ///< Of this frontier, while it turns from bits into a list.
  std::uint64_t own_receivers;       ///< Vertices of this rank with a combined message.
  std::uint64_t remote_receivers;
  std::uint64_t far_added;
  std::uint64_t least_far_inverted;  ///< `~priority`, so that a cleared counter means none.
  std::uint64_t examined;            ///< Arcs, for a profile or if they were relayed.
};
static_assert(sizeof(LevelCounters) == 64, "every thread reads them at every level");

/// Where a traversal stands. In a persistent kernel every thread has a copy, and changes it in the
/// same way.
struct LevelState {
  // The same on all ranks.
  std::uint64_t steps = 0;
  std::uint32_t side = 0;      ///< Which of the two lists or bitmaps holds the frontier.
  std::uint32_t counters = 0;  ///< Which set is being written.
  bool as_bits = false;        ///< Whether the frontier is a bitmap, and not a list.
  bool all_vertices = false;   ///< Whether this level pulls from every vertex.
  bool into_bits = false;      ///< Whether this level pulls into a bitmap.

  // The same along a grid row, once the row has counted its frontier.
  bool has_long_rows = false;  ///< False only if every row of the frontier is short.
  std::uint32_t listed = 0;    ///< The grid row's frontier vertices.

  // This rank's own.
  std::uint32_t size = 0;         ///< Its vertices in the frontier.
  std::uint64_t listed_arcs = 0;  ///< Its arcs in the listed rows, once those are scanned.
  BucketQueue buckets;

  KOKKOS_FUNCTION std::uint32_t next_side() const { return 1 - side; }
  KOKKOS_FUNCTION std::uint32_t next_counters() const {
    return counters == LevelCounters::sets - 1 ? 0 : counters + 1;
  }
  KOKKOS_FUNCTION std::uint32_t previous_counters() const {
    return counters == 0 ? LevelCounters::sets - 1 : counters - 1;
  }
};

/// Where a run stopped, which is all that a later run needs to go on from there.
struct RunEnd {
  std::uint64_t steps = 0;
  std::uint32_t frontier_side = 0;
  std::uint32_t frontier_size = 0;
  BucketQueue buckets;
  bool has_clean_accumulators = false;
};

}  // namespace brink::detail
