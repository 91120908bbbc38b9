#pragma once

// The phases of a kernel whose messages are relayed: passed on by the thread that combines them,
// before their vertex has received them.

#include "brink/engine/detail/operations.hpp"

namespace brink::detail {

/// In place of PushCombine. It lists as receivers only the vertices that have not relayed.
template <Partition partition>
struct PushAndRelay {
  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel) {
    UpdateWriter<MessageOf<K>, NoPool> spans(crew, NoPool{});
    crew.add_up(&buffers.frontier.counters(state).examined,
                expand_and_relay<partition>(crew, buffers, state, kernel, spans));
  }
};

/// After the last step, every vertex receives its best message.
struct ReceiveRelayed {
  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers, const K& kernel) {
    using Word = WordFor<MessageOf<K>>;
    const LocalIndexing& indexing = buffers.graph.indexing;
    crew.for_each_item(indexing.owned_connected(), [&](std::uint64_t i) {
      const Vertex v = indexing.vertex(LocalIndex(i));
      const MessageOf<K> best = buffers.messages.combined[i];
      if (bit_cast<Word>(best) == bit_cast<Word>(no_message<K>())) return;
      if (is_wanted(kernel, v)) kernel.receive(v, best, Step{});
    });
  }
};

}  // namespace brink::detail
