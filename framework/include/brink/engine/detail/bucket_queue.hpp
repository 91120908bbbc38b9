#pragma once

#include <cstdint>

#include "brink/primitives/detail/kokkos_compat.hpp"

namespace brink::detail {

/// Above every priority that the engine works with.
inline constexpr std::uint64_t no_priority = ~std::uint64_t{0};

/// Whether a vertex is in the far queue, and if so whether it still has to be expanded.
enum class Queued : std::uint8_t { no, waiting, expanded };

/// Orders a kernel's work by priority, as a near-far queue does (Davidson, Baxter, Garland and
/// Owens, IPDPS 2014). The frontier holds the vertices of the current bucket, and all others wait
/// in one unsorted far queue. This is one rank's bookkeeping; the vertices are in FrontierBuffers.
class BucketQueue {
 public:
  /// Of the current bucket. The same on all ranks.
  KOKKOS_FUNCTION std::uint64_t priority() const { return priority_; }
  KOKKOS_FUNCTION std::uint32_t far_size() const { return far_size_; }
  /// Which of the two lists holds the far queue.
  KOKKOS_FUNCTION unsigned side() const { return side_; }
  /// Whether a waiting vertex should come before the current bucket.
  KOKKOS_FUNCTION bool has_earlier_work() const { return least_waiting_ < priority_; }

  KOKKOS_FUNCTION void note_added(std::uint32_t vertices, std::uint64_t least_priority) {
    far_size_ += vertices;
    least_waiting_ = min(least_waiting_, least_priority);
  }
  KOKKOS_FUNCTION void note_expanded(std::uint64_t arcs) { arcs_in_bucket_ += arcs; }
  /// For a frontier of short rows, whose arcs nobody has counted.
  KOKKOS_FUNCTION void note_expanded_vertices(std::uint64_t vertices) {
    note_expanded(arcs_per_short_row * vertices);
  }

  /// The priority that this rank would take next, or `no_priority`. If order is only a matter of
  /// speed, it `may_merge` buckets, and does so while splitting the far queue costs more than the
  /// steps between splits.
  KOKKOS_FUNCTION std::uint64_t propose(bool may_merge) {
    if (far_size_ == 0) return no_priority;
    const bool splits_dominate =
        may_merge && far_size_ > vertices_per_arc * arcs_in_bucket_ + cheap_split;
    extra_buckets_ = splits_dominate ? 2 * extra_buckets_ + 1 : extra_buckets_ / 2;
    arcs_in_bucket_ = 0;
    const std::uint64_t least = min(least_waiting_, no_priority - 1);
    return least + min(extra_buckets_, no_priority - 1 - least);
  }

  /// Makes `priority` current, with an empty far queue in the other list. Returns the size of the
  /// old one, which the caller must split between the frontier and the new one.
  KOKKOS_FUNCTION std::uint32_t open_bucket(std::uint64_t priority) {
    const std::uint32_t old_size = far_size_;
    priority_ = priority;
    least_waiting_ = no_priority;
    far_size_ = 0;
    side_ = 1 - side_;
    return old_size;
  }

 private:
  /// Looking at a waiting vertex costs about half as much as taking an arc.
  static constexpr std::uint64_t vertices_per_arc = 2;
  /// As in a road network or a mesh.
  static constexpr std::uint64_t arcs_per_short_row = 4;
  /// Splitting this few costs less than the step that it starts.
  static constexpr std::uint64_t cheap_split = 64;

  std::uint64_t priority_ = 0;
  std::uint64_t least_waiting_ = no_priority;
  std::uint64_t arcs_in_bucket_ = 0;
  std::uint64_t extra_buckets_ = 0;
  std::uint32_t far_size_ = 0;
  std::uint32_t side_ = 0;
};

}  // namespace brink::detail
