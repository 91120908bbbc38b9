#pragma once

// The phases before the first level and after the last.

#include "brink/engine/detail/message_combiner.hpp"
#include "brink/engine/detail/next_frontier.hpp"
#include "brink/engine/vertex_set.hpp"

namespace brink::detail {

BRINK_CREW_FUNCTION void clear_bits(const Crew& crew, BitmapOf<Column> bits, std::uint32_t count) {
  crew.for_each_item(count / word_bits, [&](std::uint64_t word) { bits.words()[word] = 0; });
}

/// Forgets what the last search has visited or queued.
struct Reset {
  static constexpr const char* label = "reset";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers, const K&) {
    const LocalIndexing& indexing = buffers.graph.indexing;
    if constexpr (VisitsOnce<K>) clear_bits(crew, buffers.frontier.visited, indexing.column_count);
    if constexpr (Prioritised<K>) {
      Queued* const queued = buffers.frontier.queued;
      crew.for_each_item(indexing.owned, [&](std::uint64_t i) { queued[i] = Queued::no; });
    }
  }
};

struct ClearAccumulators {
  static constexpr const char* label = "reset";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers, const K&) {
    const LocalIndexing& indexing = buffers.graph.indexing;
    clear_bits(crew, buffers.messages.has_message, indexing.column_count);
    for (std::uint32_t first = 0; first < indexing.column_count; first += indexing.stride) {
      if (first != indexing.first_own_column && !combines_at_sender<K>(buffers.graph)) continue;
      MessageOf<K>* const combined = buffers.messages.combined + first;
      crew.for_each_item(indexing.connected,
                         [&](std::uint64_t i) { combined[i] = no_message<K>(); });
    }
  }
};

/// Makes the sources the next frontier.
struct Seed {
  static constexpr const char* label = "reset";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel,
                                   const VertexSet::Members& shared_sources) {
    const LocalIndexing& indexing = buffers.graph.indexing;
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    const IndexList<LocalIndex> list = buffers.frontier.lists[state.next_side()];
    ThreadCopy<VertexSet::Members> sources = shared_sources;
    crew.for_each_item(sources.size, [&](std::uint64_t i) {
      if constexpr (VisitsOnce<K>) indexing.own(buffers.frontier.visited).set(crew, sources[i]);
      if constexpr (Starts<K>) kernel.start(indexing.vertex(sources[i]));
      if constexpr (Prioritised<K>) {
        next.schedule(sources[i]);
      } else {
        list.set(i, sources[i]);
      }
    });
    if constexpr (!Prioritised<K>) {
      // Testing the rows of many sources would cost more than the scan that it might save.
      constexpr std::uint32_t most_tested = 4096;
      const bool tested = sources.size <= most_tested;
      crew.for_each_item(tested ? sources.size : 0,
                         [&](std::uint64_t i) { next.note_row(sources[i]); });
      once_in_crew(crew, [&] {
        LevelCounters& counters = buffers.frontier.counters(state);
        counters.next_size = sources.size;
        if (!tested) counters.next_has_long_rows = buffers.graph.has_long_rows();
      });
    }
  }
};

struct MarkUnreached {
  static constexpr const char* label = "unreached";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers, const K& kernel) {
    const LocalIndexing& indexing = buffers.graph.indexing;
    const std::uint32_t* const visited = indexing.own(buffers.frontier.visited).words();
    for_each_set_word(
        crew, divide_up(indexing.owned, word_bits),
        [&](std::uint32_t word) { return indexing.owned_lanes(word) & ~word_mask(visited[word]); },
        [&](std::uint32_t word, SubGroupMask lanes) {
          crew.for_each_lane(lanes, [&](unsigned lane) {
            kernel.unreached(indexing.vertex(index_at(word, lane)));
          });
        });
  }
};

}  // namespace brink::detail
