#pragma once

#include <algorithm>
#include <cstring>

#include "brink/engine/detail/arc_walk.hpp"
#include "brink/engine/detail/intake.hpp"

namespace brink::detail {

template <class K>
concept Sievable = runs_on_host && VisitsOnce<K> && !LooksAtEdges<K> && !Wants<K>;

/// The targets of one span of a push, on a CPU. Whether a target is new is a coin toss that a
/// branch would mispredict, so they are gathered and sieved in short loops without one.
class Sightings {
 public:
  void add(std::uint32_t column, std::uint32_t sender) {
    columns_[count_] = column;
    senders_[count_++] = sender;
  }

  void add(const std::uint32_t* columns, const Stretch& stretch) {
    const std::size_t length = stretch.end - stretch.first;
    std::size_t copied = 0;
    do {
      std::memcpy(columns_ + count_ + copied, columns + stretch.first + copied,
                  sizeof(*columns) * column_slack);
      std::fill_n(senders_ + count_ + copied, column_slack, stretch.listed);
      copied += column_slack;
    } while (copied < length);
    count_ += length;
  }

  /// The `i`th, or past the end any column.
  std::uint32_t column_near(std::size_t i) const { return i < count_ ? columns_[i] : 0; }
  void clear() { count_ = 0; }

  /// Keeps those that this thread is the first to put in `seen`.
  void claim(const Atomics& atomics, Bitmap seen) {
    keep_if([&](std::uint32_t column) { return !seen.test(column); });
    // Atomic updates wait for their cache lines one after another.
    for (std::size_t i = 0; atomics.contended() && i < count_; ++i) {
      prefetch_to_write(seen.words() + columns_[i] / word_bits);
    }
    keep_if([&](std::uint32_t column) { return seen.set(atomics, column); });
  }

  /// Calls `visit(column, listed row)` for those that pass `test`, which it drops.
  template <class Test, class Visit>
  void take_if(Test test, Visit visit) {
    std::uint32_t taken[span_limit];
    std::size_t count = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      taken[count] = i;
      count += test(columns_[i]);
    }
    if (count == 0) return;
    for (std::size_t i = 0; i < count; ++i) visit(columns_[taken[i]], senders_[taken[i]]);
    keep_if([&](std::uint32_t column) { return !test(column); });
  }

  /// Delivers to each, all of them this rank's, the `message(sender)`, and forgets them.
  template <class K, class Message>
  void deliver(Intake<K>& intake, std::uint32_t first_own_column, Message message) {
    for (std::size_t i = 0; i < count_; ++i) intake.expect(columns_[i] - first_own_column);
    for (std::size_t i = 0; i < count_; ++i)
      intake.deliver(columns_[i] - first_own_column, message(senders_[i]));
    count_ = 0;
  }

 private:
  template <class Test>
  void keep_if(Test test) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const std::uint32_t column = columns_[kept] = columns_[i];
      senders_[kept] = senders_[i];
      kept += test(column);
    }
    count_ = kept;
  }

  std::size_t count_ = 0;
  std::uint32_t columns_[span_limit + column_slack];
  std::uint32_t senders_[span_limit + column_slack];
};

}  // namespace brink::detail
