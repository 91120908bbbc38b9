#pragma once

#include <bit>
#include <cstdint>

#include "brink/engine/detail/bucket_queue.hpp"

namespace brink::detail {

/// How far beyond the least priority of all workers one of them may work. A narrow window leaves it
/// short batches or none. A wide one has it expand vertices that are then improved again.
class PriorityWindow {
 public:
  explicit PriorityWindow(std::uint64_t width) : width_(width) {}

  /// The greatest priority in the window.
  std::uint64_t limit(std::uint64_t least) const {
    return least + min(width_ - 1, no_priority - 1 - least);
  }

  /// Buckets of 2^shift divide the window into about eight.
  unsigned best_shift() const { return std::bit_width(width_ / 16); }
  bool suits(unsigned shift) const {
    return shift <= best_shift() + 2 && shift + 2 >= best_shift();
  }

  /// Takes note of a batch's arcs, of which some had been `repeated`, and of whether the window
  /// `cut_short` the batch.
  void adapt(std::uint64_t arcs, std::uint64_t repeated, bool cut_short) {
    arcs_ += arcs;
    repeated_ += repeated;
    short_batches_ += cut_short;
    if (++batches_ < batches_per_change) return;
    if (repeated_ * narrow_at > arcs_) {
      width_ -= width_ / 2;
    } else if (repeated_ * widen_at <= arcs_ && 2 * short_batches_ > batches_) {
      width_ = min(width_ + width_ / 2 + 1, widest);
    }
    *this = PriorityWindow(width_);
  }

 private:
  /// A vertex is repeated some batches after the one that took it too early.
  static constexpr unsigned batches_per_change = 32;
  /// The window narrows if more than one arc in so many is repeated, and may widen at fewer.
  static constexpr std::uint64_t narrow_at = 4;
  static constexpr std::uint64_t widen_at = 8;
  static constexpr std::uint64_t widest = std::uint64_t{1} << 62;

  std::uint64_t width_;
  std::uint64_t arcs_ = 0;
  std::uint64_t repeated_ = 0;
  unsigned batches_ = 0;
  unsigned short_batches_ = 0;
};

}  // namespace brink::detail
