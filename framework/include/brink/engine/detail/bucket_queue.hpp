#pragma once

#include <cstdint>

#include "brink/primitives/detail/kokkos_compat.hpp"

namespace brink::detail {

/// Above every priority that the engine works with.
inline constexpr std::uint64_t no_priority = ~std::uint64_t{0};

/// Where a vertex waits. One that has been `expanded` meanwhile is still listed in the far queue.
enum class Queued : std::uint8_t { no, waiting, expanded, in_overflow };

/// A list of waiting vertices that must be divided anew.
struct QueueSplit {
  unsigned list;
  std::uint32_t size;
  Queued valid;           ///< An entry whose vertex has another state is stale.
  std::uint64_t horizon;  ///< Vertices of a higher priority stay where they are, as the overflow.
};

/// Orders a kernel's work by priority, as a near-far queue does (Davidson, Baxter, Garland and
/// Owens, IPDPS 2014). The frontier holds the vertices of the current bucket, and others wait in an
/// unsorted far queue, which is split for each bucket. Those whose turn is many buckets away are
/// left in an overflow list, as in Julienne (Dhulipala, Blelloch and Shun, SPAA 2017).
///
/// This is one rank's bookkeeping; the vertices are in FrontierBuffers.
class BucketQueue {
 public:
  /// The far queue, the next one, and the overflow take these in turn.
  static constexpr unsigned lists = 3;

  struct Splits {
    QueueSplit overflow;
    QueueSplit far;
  };

  BucketQueue() = default;
  /// A bucket usually spans `width` priorities. This rank has so many `vertices` and `arcs`. A step
  /// with fewer than `least_arcs_per_step` leaves its threads idle.
  KOKKOS_FUNCTION BucketQueue(std::uint64_t width, std::uint64_t vertices, std::uint64_t arcs,
                              std::uint32_t least_arcs_per_step)
      : priority_(width - 1),
        usual_extra_(width - 1),
        extra_(width - 1),
        spare_arcs_(usual_expansions * (arcs + arcs_per_short_row * vertices)),
        least_arcs_per_step_(least_arcs_per_step) {}

  /// The highest in the current bucket. The same on all ranks, unless one has narrowed its bucket.
  KOKKOS_FUNCTION std::uint64_t priority() const { return priority_; }
  KOKKOS_FUNCTION std::uint32_t far_size() const { return far_size_; }
  KOKKOS_FUNCTION unsigned far_list() const { return far_list_; }
  /// Whether a waiting vertex should come before the current bucket.
  KOKKOS_FUNCTION bool has_earlier_work() const { return least_waiting_ < priority_; }

  KOKKOS_FUNCTION void note_added(std::uint32_t vertices, std::uint64_t least_priority) {
    far_size_ += vertices;
    least_waiting_ = min(least_waiting_, least_priority);
  }
  KOKKOS_FUNCTION void note_expanded(std::uint64_t arcs, std::uint64_t steps = 1) {
    arcs_in_bucket_ += arcs;
    room_in_bucket_ += steps * least_arcs_per_step_;
    spare_arcs_ -= min(spare_arcs_, arcs);
  }
  /// For a frontier of short rows, whose arcs nobody has counted.
  KOKKOS_FUNCTION void note_expanded_vertices(std::uint64_t vertices) {
    note_expanded(arcs_per_short_row * vertices);
  }

  /// For what a step has relayed, in so many `rounds`.
  KOKKOS_FUNCTION void note_relayed(std::uint64_t arcs, std::uint64_t rounds) {
    if (rounds != 0) note_expanded(arcs / relayed_arcs_per_arc, rounds / rounds_per_step);
  }

  /// Only if order is a matter of speed alone. A wide bucket can expand its vertices again at every
  /// step. Once a search has done that too much, it halves any bucket that costs more than a split.
  KOKKOS_FUNCTION void narrow_if_wasteful() {
    if (spare_arcs_ != 0 || arcs_in_bucket_ < far_size_ + cheap_bucket) return;
    priority_ -= min(priority_, extra_ - extra_ / 2);
    extra_ /= 2;
    arcs_in_bucket_ = 0;
  }

  /// The priority that this rank would take next, or `no_priority`. If order is only a matter of
  /// speed, it `may_merge` buckets, and does so while splitting the far queue costs more than the
  /// steps between splits, or while those steps leave threads idle.
  KOKKOS_FUNCTION std::uint64_t propose(bool may_merge) {
    if (far_size_ == 0 && overflow_size_ == 0) return no_priority;
    const bool splits_dominate = far_size_ > vertices_per_arc * arcs_in_bucket_ + cheap_split;
    const bool has_room = spare_arcs_ != 0 && arcs_in_bucket_ < room_in_bucket_;
    const bool widens = may_merge && (splits_dominate || has_room || extra_ < usual_extra_);
    extra_ = widens ? 2 * extra_ + 1 : max(extra_ / 2, usual_extra_);
    room_in_bucket_ = 0;
    arcs_in_bucket_ = 0;
    return at_most_highest(min(least_waiting_, overflow_size_ != 0 ? horizon_ + 1 : no_priority),
                           extra_);
  }

  /// Makes `priority` current, with an empty far queue. The caller must split the lists that this
  /// returns, the overflow first, between the frontier and that queue.
  KOKKOS_FUNCTION Splits open_bucket(std::uint64_t priority) {
    Splits splits{{overflow_list_, 0, Queued::in_overflow, no_priority},
                  {far_list_, far_size_, Queued::waiting, no_priority}};
    far_list_ = lists - far_list_ - overflow_list_;
    scanned_ += far_size_;
    const bool is_costly =
        scanned_ > usual_scans * (std::uint64_t{far_size_} + overflow_size_ + cheap_split);
    if (overflow_size_ != 0 && (priority >= horizon_ || is_costly)) {
      // The horizon is right if it comes just as the splits before it add up to a few of these.
      reach_ = is_costly ? reach_ / 2 : at_most_highest(reach_, reach_ + 1);
      splits.overflow.size = overflow_size_;
      overflow_size_ = 0;
      start_counting_scans(priority);
    } else if (is_costly) {
      reach_ = max(reach_, priority - min(priority, scanned_since_));
      splits.far.horizon = horizon_ = at_most_highest(priority, reach_);
      overflow_list_ = splits.far.list;
      overflow_size_ = far_size_;
      start_counting_scans(priority);
    }
    priority_ = priority;
    least_waiting_ = no_priority;
    far_size_ = 0;
    return splits;
  }

 private:
  /// Looking at a waiting vertex costs about half as much as taking an arc.
  static constexpr std::uint64_t vertices_per_arc = 2;
  /// A relayed arc costs less than a step's, since its target need not be listed or receive at
  /// once. A round, too, is shorter than a step.
  static constexpr std::uint64_t relayed_arcs_per_arc = 4;
  static constexpr std::uint64_t rounds_per_step = 2;
  /// As in a road network or a mesh.
  static constexpr std::uint64_t arcs_per_short_row = 4;
  /// Splitting this few costs less than the step that it starts.
  static constexpr std::uint64_t cheap_split = 64;
  /// This many arcs cost about as much as opening a bucket.
  static constexpr std::uint64_t cheap_bucket = 1024;
  /// Most searches expand a vertex fewer times than this, and look at a waiting one fewer times.
  static constexpr std::uint64_t usual_expansions = 4;
  static constexpr std::uint64_t usual_scans = 8;

  /// The sum, or the highest priority if that is less.
  KOKKOS_FUNCTION static std::uint64_t at_most_highest(std::uint64_t a, std::uint64_t b) {
    const std::uint64_t first = min(a, no_priority - 1);
    return first + min(b, no_priority - 1 - first);
  }

  KOKKOS_FUNCTION void start_counting_scans(std::uint64_t priority) {
    scanned_ = 0;
    scanned_since_ = priority;
  }

  std::uint64_t priority_ = 0;
  std::uint64_t least_waiting_ = no_priority;  // In the far queue.

  // How many priorities a bucket has beyond its first.
  std::uint64_t usual_extra_ = 0;
  std::uint64_t extra_ = 0;
  std::uint64_t arcs_in_bucket_ = 0;
  std::uint64_t room_in_bucket_ = 0;  // The arcs that its steps could have taken at no more cost.
  std::uint64_t spare_arcs_ = 0;      // Before the search counts as wasteful.
  std::uint32_t least_arcs_per_step_ = 0;

  std::uint64_t horizon_ = 0;  // Below every priority in the overflow.
  std::uint64_t reach_ = 0;    // From the bucket to the next horizon.
  std::uint64_t scanned_ = 0;  // Entries of far queues.
  std::uint64_t scanned_since_ = 0;

  std::uint32_t far_size_ = 0;
  std::uint32_t overflow_size_ = 0;
  unsigned far_list_ = 0;
  unsigned overflow_list_ = 1;
};

}  // namespace brink::detail
