#pragma once

// A push, or top-down step, takes each frontier vertex's message along its out-arcs.

#include "brink/engine/detail/message_combiner.hpp"
#include "brink/engine/detail/operations.hpp"

namespace brink::detail {

/// Writes this rank's part of the grid row's frontier, from position `first`: the "expand" of a
/// 2D partition.
struct PackFrontier {
  static constexpr const char* label = "send";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers,
                                   const LevelState& state, const K& kernel, std::uint32_t first) {
    const LocalIndexing& indexing = buffers.graph.indexing;
    crew.for_each_item(state.size, [&](std::uint64_t i) {
      const LocalIndex v = buffers.frontier.lists[state.side][i];
      buffers.frontier.row_list.set(first + i, indexing.row(v));
      buffers.messages.row_list_sent[first + i] = message_from(kernel, indexing.vertex(v));
    });
  }
};

/// For a visit-once kernel: the first message to reach a vertex is delivered or sent on at once.
template <Partition partition>
struct TopDownVisit {
  static constexpr const char* label = "push";

  template <class K, class Pool>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& shared,
                                   const LevelState& state, const K& kernel, const Pool& pool) {
    using Remote = UpdateWriter<MessageOf<K>, Pool>;
    // With a pool or a profile, every group has something to record.
    if (Remote::single_rank && !shared.frontier.counts_arcs &&
        has_no_rows<partition>(crew, state)) {
      return;
    }
    ThreadCopy<BuffersOf<K>> buffers = shared;
    Remote remote(crew, pool);
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    const std::uint64_t arcs =
        claim_targets<partition>(crew, FrontierRows<K>(buffers, state, kernel),
                                 TargetVisitor<K, Pool>{crew, buffers, kernel, next, remote});
    count_examined(crew, buffers.frontier, state, arcs);
  }
};

/// What a push of any other kernel does with an arc.
template <class K>
struct TargetCombiner {
  const CsrView& out;
  const K& kernel;
  MessageCombiner<K>& combiner;

  BRINK_CREW_FUNCTION void prefetch(Column target) const { combiner.prefetch(target); }

  BRINK_CREW_FUNCTION bool try_arc(std::uint64_t arc, MessageOf<K> message) const {
    return !apply_edge(kernel, out, arc, message) || combiner.try_add(out.column(arc), message);
  }
};

template <Partition partition>
struct PushCombine {
  static constexpr const char* label = "push";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& shared,
                                   const LevelState& state, const K& kernel) {
    if (!shared.frontier.counts_arcs && has_no_rows<partition>(crew, state)) return;
    ThreadCopy<BuffersOf<K>> buffers = shared;
    UpdateWriter<MessageOf<K>, NoPool> spans(crew, {});
    MessageCombiner<K> combiner(crew, buffers, state, kernel);
    const std::uint64_t arcs =
        expand_frontier<partition>(crew, FrontierRows<K>(buffers, state, kernel), spans,
                                   TargetCombiner<K>{buffers.graph.out, kernel, combiner});
    count_examined(crew, buffers.frontier, state, arcs);
  }
};

}  // namespace brink::detail
