#pragma once

// A pull, or bottom-up step, has each vertex look among its in-arcs for the frontier, which is a
// bitmap (Beamer, Asanovic and Patterson, "Direction-optimizing breadth-first search", SC 2012).

#include "brink/engine/detail/message_combiner.hpp"
#include "brink/engine/detail/operations.hpp"

namespace brink::detail {

/// Whether a pull needs `FrontierBuffers::skip`. If not, it skips just the visited rows, or none.
template <class K>
KOKKOS_INLINE_FUNCTION bool needs_skip_set(const GraphView& graph) {
  return Wants<K> || (VisitsOnce<K> && !graph.indexing.whole_rows());
}

/// Writes down the frontier's messages and the rows to skip, before any vertex changes.
struct PreparePull {
  static constexpr const char* label = "send";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel) {
    const LocalIndexing& indexing = buffers.graph.indexing;
    const FrontierBuffers& frontier = buffers.frontier;
    if constexpr (Sends<K> && !VisitsOnce<K>) {
      once_in_crew(crew, [&] { buffers.messages.sent[indexing.column_count] = no_message<K>(); });
    }
    for_each_word(crew, indexing.connected_words(), [&](std::uint32_t word) {
      SubGroupMask lanes = indexing.owned_lanes(word);
      if constexpr (Sends<K>) {
        const std::uint32_t* const bits = indexing.own(frontier.bits[state.side]).words();
        crew.for_each_lane(state.all_vertices ? lanes : word_mask(bits[word]), [&](unsigned lane) {
          const LocalIndex u = index_at(word, lane);
          buffers.messages.sent[indexing.column(u)] = kernel.send(indexing.vertex(u));
        });
      }
      if (!needs_skip_set<K>(buffers.graph)) return;
      if constexpr (VisitsOnce<K>)
        lanes &= ~word_mask(indexing.own(frontier.visited).words()[word]);
      lanes = group_ballot(crew, lanes, [&](unsigned lane) {
        return is_wanted(kernel, indexing.vertex(index_at(word, lane)));
      });
      crew.once([&] { indexing.own(frontier.skip).words()[word] = word_of(~lanes); });
    });
  }
};

/// Consecutive bitmap words of rows, all of one rank's vertices.
template <class K>
struct RowSpan {
  static_assert(tuning::words_per_span * word_bits <= tuning::arcs_per_span);

  const BuffersOf<K>& buffers;
  std::uint32_t first_row;   ///< Of that rank.
  std::uint32_t first_word;  ///< Among that rank's.
  std::uint32_t words;
  bool own;

  BRINK_CREW_FUNCTION RowWord operator[](unsigned i) const {
    const Row first{first_row + (first_word + i) * word_bits};
    std::uint32_t closed =
        needs_skip_set<K>(buffers.graph) ? *buffers.frontier.skip.word(first) : 0;
    // Since the rows to skip were written, an update of an earlier round may have visited more.
    if (VisitsOnce<K> && own) closed |= visited_word(i);
    return {first, ~word_mask(closed), own};
  }

  BRINK_CREW_FUNCTION std::uint32_t& visited_word(unsigned i) const {
    return buffers.graph.indexing.own(buffers.frontier.visited).words()[first_word + i];
  }
};

template <class K, class Remote, class Visit>
BRINK_CREW_FUNCTION void for_each_row_span(const Crew& crew, const BuffersOf<K>& buffers,
                                           Remote& remote, Visit visit) {
  const LocalIndexing& indexing = buffers.graph.indexing;
  const std::uint32_t all_words = indexing.connected_words();
  const std::uint32_t words = crew.words_per_span(all_words, tuning::words_per_span);
  const std::uint32_t spans_per_rank = (all_words + words - 1) / words;
  const std::uint32_t ranks = Remote::single_rank ? 1 : indexing.row_count / indexing.stride;
  remote.for_each_span(spans_per_rank * ranks, 1, [&](std::uint32_t span, std::uint64_t) {
    const std::uint32_t rank = ranks == 1 ? 0 : span / spans_per_rank;
    const std::uint32_t first_row = rank * indexing.stride;
    const std::uint32_t first_word = (span - rank * spans_per_rank) * words;
    visit(RowSpan<K>{buffers, first_row, first_word, min(words, all_words - first_word),
                     Remote::single_rank || first_row == indexing.first_own_row});
  });
}

/// For a visit-once kernel: an unvisited vertex stops at its first in-arc from the frontier.
struct BottomUpVisit {
  static constexpr const char* label = "pull";

  template <class K, class Pool>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& shared,
                                   const LevelState& state, const K& kernel, const Pool& pool) {
    ThreadCopy<BuffersOf<K>> buffers = shared;
    UpdateWriter<MessageOf<K>, Pool> remote(crew, pool);
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    NextWordWriter next_words(crew, buffers.graph, buffers.frontier, state, next.list());
    const InArcs<K> in(buffers, state, shared.frontier.bits[state.side], kernel);
    ParentFinder<K> finder(crew, in);

    for_each_row_span<K>(crew, buffers, remote, [&](const RowSpan<K>& span) {
      const SubGroupMask open_words = group_ballot(crew, first_lanes(span.words), [&](unsigned i) {
        const bool open = span[i].open.any();
        if (!open && span.own) next_words.put_empty(span.first_word + i);
        return open;
      });
      for (SubGroupMask left = open_words; left.any(); left.reset_low()) {
        const unsigned i = left.find_low();
        finder.look_ahead(i, span[i], [&](unsigned lane) {
          if (span.own) next.prefetch(index_at(span.first_word + i, lane));
        });
      }
      for (SubGroupMask left = open_words; left.any(); left.reset_low()) {
        const unsigned i = left.find_low();
        const std::uint32_t word = span.first_word + i;
        const RowWord rows = span[i];
        const auto accept = [&](unsigned lane, const MessageOf<K>& message) {
          if (rows.own) return next.receive(index_at(word, lane), message);
          remote.add(rows.row(lane), message);
          return false;
        };
        const FoundParents parents = finder.find(i, rows, accept);
        if (!rows.own) continue;
        next_words.put(word, parents.accepted);
        if (parents.found.any()) crew.once([&] { span.visited_word(i) |= word_of(parents.found); });
      }
    });
    count_examined(crew, buffers.frontier, state, finder.examined());
  }
};

/// The first part of a combining pull: all groups share the work on the longest rows.
struct ReduceSegments {
  static constexpr const char* label = "pull";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& shared,
                                   const LevelState& state, const K& kernel) {
    ThreadCopy<BuffersOf<K>> buffers = shared;
    const InArcs<K> in(buffers, state, shared.frontier.bits[state.side], kernel);
    RowReducer<K> reducer(crew, in);
    for_each_span(crew, in.csr().segments.count, 1, [&](std::uint64_t segment, std::uint64_t) {
      const RowArcs arcs = in.csr().segment(segment);
      if (needs_skip_set<K>(buffers.graph) && buffers.frontier.skip.test_read_only(arcs.row))
        return;
      const PartialMessage<MessageOf<K>> part =
          reducer.reduce(arcs, buffers.graph.indexing.owns(arcs.row));
      crew.once([&] { buffers.messages.segment_results[segment] = part; });
    });
    count_examined(crew, buffers.frontier, state, reducer.examined());
  }
};

/// For any other kernel: a vertex combines the messages on all its in-arcs, with no atomics.
struct PullCombine {
  static constexpr const char* label = "pull";

  template <class K, class Pool>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& shared,
                                   const LevelState& state, const K& kernel, const Pool& pool) {
    ThreadCopy<BuffersOf<K>> buffers = shared;
    const LocalIndexing& indexing = buffers.graph.indexing;
    UpdateWriter<MessageOf<K>, Pool> remote(crew, pool);
    MessageCombiner<K> combiner(crew, buffers, state, kernel);
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    NextWordWriter next_words(crew, buffers.graph, buffers.frontier, state, next.list());
    const InArcs<K> in(buffers, state, shared.frontier.bits[state.side], kernel);
    RowReducer<K> reducer(crew, in);
    const bool whole_rows = remote.single_rank || indexing.whole_rows();

    for_each_row_span<K>(crew, buffers, remote, [&](const RowSpan<K>& span) {
      for (std::uint32_t i = 0; i < span.words; ++i) {
        const std::uint32_t word = span.first_word + i;
        const RowWord rows = span[i];
        const auto accept = [&](unsigned lane, const MessageOf<K>& combined) {
          if (whole_rows) return next.receive(index_at(word, lane), combined);
          // The rest of the row is on other ranks, so the parts meet in the owner's accumulator.
          // No other thread has this row, so its lock is free.
          if (rows.own) {
            combiner.try_add(indexing.column(index_at(word, lane)), combined);
          } else {
            remote.add(rows.row(lane), combined);
          }
          return false;
        };
        const SubGroupMask accepted = reducer.reduce(rows, accept);
        if (whole_rows) next_words.put(word, accepted);
      }
    });
    count_examined(crew, buffers.frontier, state, reducer.examined());
  }
};

}  // namespace brink::detail
