#pragma once

// The phases that move vertices between the frontier and the far queue.

#include "brink/engine/detail/next_frontier.hpp"

namespace brink::detail {

/// Splits a list of waiting vertices into the next frontier and the far queue, under a new
/// priority.
struct SplitQueue {
  static constexpr const char* label = "refill";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel,
                                   const QueueSplit& shared_split) {
    ThreadCopy<QueueSplit> split = shared_split;
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    const IndexList<LocalIndex> list = buffers.frontier.queues[split.list];
    Queued* const queued = buffers.frontier.queued;
    crew.for_each_item(split.size, [&](std::uint64_t i) {
      const LocalIndex v = list[i];
      if (queued[v] != split.valid) {
        // A vertex that has left the overflow may be in the far queue, which is split next.
        if (split.valid == Queued::waiting) queued[v] = Queued::no;
      } else if (split.horizon != no_priority && next.priority_of(v) > split.horizon) {
        queued[v] = Queued::in_overflow;
      } else {
        queued[v] = Queued::no;
        next.schedule(v);
      }
    });
  }
};

/// Puts the listed frontier back in the far queue, since a lower priority must come first.
struct PostponeFrontier {
  static constexpr const char* label = "refill";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel) {
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    crew.for_each_item(
        state.size, [&](std::uint64_t i) { next.postpone(buffers.frontier.lists[state.side][i]); });
  }
};

}  // namespace brink::detail
