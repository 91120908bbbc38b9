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

/// Whether this group has no rows, and so need not hold up the few that have. With a pool or a
/// profile, every group has something to record.
template <Partition partition, class Pool>
BRINK_CREW_FUNCTION bool can_skip_push(const Crew& crew, const FrontierBuffers& frontier,
                                       const LevelState& state) {
  return std::is_same_v<Pool, NoPool> && partition == Partition::by_vertex &&
         !frontier.counts_arcs && crew.group() * tuning::least_rows_per_span >= state.listed;
}

/// For a visit-once kernel: the first message to reach a vertex is delivered or sent on at once.
template <Partition partition>
struct TopDownVisit {
  static constexpr const char* label = "push";

  template <class K, class Pool>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& shared,
                                   const LevelState& state, const K& kernel, const Pool& pool) {
    if (can_skip_push<partition, Pool>(crew, shared.frontier, state)) return;
    ThreadCopy<BuffersOf<K>> buffers = shared;
    UpdateWriter<MessageOf<K>, Pool> remote(crew, pool);
    NextFrontierWriter<K> next(crew, buffers, state, kernel);
    const std::uint64_t arcs =
        claim_targets<partition>(crew, FrontierRows<K>(buffers, state, kernel),
                                 TargetVisitor<K, Pool>{crew, buffers, kernel, next, remote});
    count_examined(crew, buffers.frontier, state, arcs);
  }
};

/// What a push of any other kernel does with an arc.
template <class K, class Pool>
struct TargetCombiner {
  const GraphView& graph;
  const K& kernel;
  MessageCombiner<K>& combiner;
  UpdateWriter<MessageOf<K>, Pool>& remote;

  BRINK_CREW_FUNCTION bool is_sent_at_once(Column target) const {
    return remote.has_other_ranks() && !graph.indexing.owns(target);
  }

  BRINK_CREW_FUNCTION void prefetch(Column target) const {
    combiner.prefetch(is_sent_at_once(target) ? graph.indexing.first_own_column : target);
  }

  BRINK_CREW_FUNCTION bool try_arc(std::uint64_t arc, MessageOf<K> message) const {
    if (!apply_edge(kernel, graph.out, arc, message)) return true;
    const Column target = graph.out.column(arc);
    if (!is_sent_at_once(target)) return combiner.try_add(target, message);
    remote.add(target, message);
    return true;
  }
};

/// With an open pool, messages for other ranks go there. Otherwise they are combined here first.
template <Partition partition>
struct PushCombine {
  static constexpr const char* label = "push";

  template <class K, class Pool>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& shared,
                                   const LevelState& state, const K& kernel, const Pool& pool) {
    if (can_skip_push<partition, Pool>(crew, shared.frontier, state)) return;
    ThreadCopy<BuffersOf<K>> buffers = shared;
    UpdateWriter<MessageOf<K>, Pool> remote(crew, pool);
    MessageCombiner<K> combiner(crew, buffers, state, kernel);
    const std::uint64_t arcs = expand_frontier<partition>(
        crew, FrontierRows<K>(buffers, state, kernel), remote,
        TargetCombiner<K, Pool>{buffers.graph, kernel, combiner, remote});
    count_examined(crew, buffers.frontier, state, arcs);
  }
};

}  // namespace brink::detail
