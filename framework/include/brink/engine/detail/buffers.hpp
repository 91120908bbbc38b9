#pragma once

// What the phases of a traversal work on, as plain pointers. The Workspace owns the memory.

#include <cstdint>

#include "brink/engine/detail/level_state.hpp"
#include "brink/graph/detail/csr.hpp"
#include "brink/graph/detail/local_indexing.hpp"
#include "brink/primitives/crew.hpp"

namespace brink::detail {

template <class K>
using MessageOf = typename K::Message;

struct GraphView {
  LocalIndexing indexing;
  CsrView out;
  CsrView in;
  BitmapOf<LocalIndex> long_rows;  ///< Of `out`.
  std::uint32_t longest_short_row;
  bool has_hubs;
  bool has_locality;

  KOKKOS_FUNCTION bool has_long_rows() const { return long_rows.words() != nullptr; }
};

struct FrontierBuffers {
  // This frontier and the next, in either form. A pull needs the whole grid column's bits.
  IndexList<LocalIndex> lists[2];
  BitmapOf<Column> bits[2];

  /// The grid row's frontier, which a push expands. With one grid column it is not needed.
  IndexList<Row> row_list;
  std::uint64_t* arc_offsets;   ///< Where each listed row's arcs begin, among the frontier's.
  std::uint64_t* slice_totals;  ///< For the scan that finds those.

  /// For a visit-once kernel. Another rank's vertex counts as visited once it has been sent to.
  BitmapOf<Column> visited;
  BitmapOf<Row> skip;  ///< The rows that a pull leaves out.

  IndexList<LocalIndex> queues[BucketQueue::lists];
  Queued* queued;  ///< By local index.

  LevelCounters* counter_sets;
  bool counts_arcs;

  KOKKOS_FUNCTION LevelCounters& counters(const LevelState& state) const {
    return counter_sets[state.counters];
  }
};

/// The messages on some of a row's in-arcs.
template <class Message>
struct PartialMessage {
  Message combined;
  std::uint32_t any;  ///< 0 if there were none.
};

template <class Message>
struct MessageBuffers {
  /// By column: the messages that each vertex has got in this step, combined.
  Message* combined;
  BitmapOf<Column> has_message;
  BitmapOf<Column> locks;
  IndexList<LocalIndex> own_receivers;
  IndexList<Column> remote_receivers;

  /// By column, for a pull: what each frontier vertex sends. The identity of Combine comes last.
  Message* sent;
  bool sent_is_shared;  ///< Whether the ranks of the grid column have one array between them.
  /// For a pull: one for each segment of the in-arcs.
  PartialMessage<Message>* segment_results;
  /// For a push: what each vertex of `row_list` sends.
  Message* row_list_sent;
};

template <class Message>
struct TraversalBuffers {
  GraphView graph;
  FrontierBuffers frontier;
  MessageBuffers<Message> messages;
};

template <class K>
using BuffersOf = TraversalBuffers<MessageOf<K>>;

/// All threads call it, each with the arcs that it examined.
BRINK_CREW_FUNCTION void count_examined(const Crew& crew, const FrontierBuffers& frontier,
                                        const LevelState& state, std::uint64_t arcs) {
  if (frontier.counts_arcs) crew.add_up(&frontier.counters(state).examined, arcs);
}

}  // namespace brink::detail
