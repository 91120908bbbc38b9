#pragma once

// The phases between a push or pull and the calls of `receive`.

#include "brink/engine/detail/message_combiner.hpp"
#include "brink/engine/detail/operations.hpp"

namespace brink::detail {

/// Makes an update of each combined message for another rank: the "fold" of a 2D partition.
struct PackRemote {
  static constexpr const char* label = "forward";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K&, const UpdatePool& pool) {
    // The owner may not want this message now, and want a worse one later.
    constexpr bool remembers = Monotone<K> && !Wants<K>;
    const std::uint64_t count = buffers.frontier.counters(state).remote_receivers;
    UpdateWriter<MessageOf<K>, UpdatePool> remote(crew, pool);
    remote.for_each_span(count, tuning::arcs_per_span, [&](std::uint64_t first, std::uint64_t end) {
      crew.for_each_in(first, end, [&](std::uint64_t i) {
        const Column target = buffers.messages.remote_receivers[i];
        remote.add(target, take_combined<K>(buffers.messages, target, remembers));
      });
    });
  }
};

/// Treats the updates from other ranks as messages that have come along an arc here.
struct ApplyRemote {
  static constexpr const char* label = "deliver";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel,
                                   const ArrivedUpdates<MessageOf<K>>& arrived) {
    const LocalIndexing& indexing = buffers.graph.indexing;
    if constexpr (VisitsOnce<K>) {
      NextFrontierWriter<K> next(crew, buffers, state, kernel);
      claim_updates(crew, arrived, indexing.own(buffers.frontier.visited), next);
    } else {
      MessageCombiner<K> combiner(crew, buffers, state, kernel);
      crew.try_each_item(arrived.count, [&](std::uint64_t i) {
        const std::uint64_t later = i + tuning::receiver_lookahead;
        if (later != i && later < arrived.count)
          combiner.prefetch(indexing.column(arrived.target(later)));
        return combiner.try_add(indexing.column(arrived.target(i)), arrived.message(i));
      });
    }
  }
};

/// Has each of this rank's vertices with a combined message receive it.
struct ApplyCombined {
  static constexpr const char* label = "deliver";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel) {
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    const IndexList<LocalIndex> receivers = buffers.messages.own_receivers;
    const std::uint64_t count = buffers.frontier.counters(state).own_receivers;
    crew.for_each_item(count, [&](std::uint64_t i) {
      const std::uint64_t later = i + tuning::receiver_lookahead;
      if (later != i && later < count) next.prefetch(receivers[later]);
      const LocalIndex v = receivers[i];
      const Column column = buffers.graph.indexing.column(v);
      next.deliver(v, take_combined<K>(buffers.messages, column, Monotone<K>));
    });
  }
};

}  // namespace brink::detail
