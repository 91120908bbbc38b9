#pragma once

// The phases that move vertices between the frontier and the far queue.

#include "brink/engine/detail/next_frontier.hpp"

namespace brink::detail {

/// Splits the old far queue into the next frontier and a new far queue, under a new priority.
struct SplitFarQueue {
  static constexpr const char* label = "refill";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel,
                                   std::uint32_t old_size) {
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    const IndexList<LocalIndex> old_queue = buffers.frontier.far_queues[1 - state.buckets.side()];
    Queued* const queued = buffers.frontier.queued;
    crew.for_each_item(old_size, [&](std::uint64_t i) {
      const LocalIndex v = old_queue[i];
      const bool waiting = queued[v] == Queued::waiting;
      queued[v] = Queued::no;
      if (waiting) next.schedule(v);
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
