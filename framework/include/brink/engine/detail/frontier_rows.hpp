#pragma once

// What the back ends' pushes share.

#include "brink/engine/detail/next_frontier.hpp"
#include "brink/engine/detail/update_pool.hpp"

namespace brink::detail {

/// How a push divides its work among the groups.
enum class Partition {
  by_vertex,  ///< Every row is short.
  by_edge     ///< Through the scanned offsets of the rows.
};

/// The rows that a push expands: the grid row's frontier.
BRINK_CREW_FUNCTION IndexList<Row> listed_rows(const GraphView& graph,
                                               const FrontierBuffers& frontier,
                                               const LevelState& state) {
  // With one grid column, a vertex's row is its local index.
  if (graph.indexing.whole_rows()) return {frontier.lists[state.side].data};
  return frontier.row_list;
}

/// Those rows with their messages. `i` is always a position in the list.
template <class K>
class FrontierRows {
 public:
  BRINK_CREW_FUNCTION FrontierRows(const BuffersOf<K>& buffers, const LevelState& state,
                                   const K& kernel)
      : buffers_(buffers),
        kernel_(kernel),
        rows_(listed_rows(buffers.graph, buffers.frontier, state)),
        count_(state.listed),
        arcs_(state.listed_arcs) {}

  BRINK_CREW_FUNCTION const CsrView& csr() const { return buffers_.graph.out; }
  BRINK_CREW_FUNCTION std::uint32_t count() const { return count_; }
  BRINK_CREW_FUNCTION Row row(std::uint32_t i) const { return rows_[i]; }
  BRINK_CREW_FUNCTION std::uint32_t longest_short_row() const {
    return buffers_.graph.longest_short_row;
  }

  BRINK_CREW_FUNCTION MessageOf<K> message(std::uint32_t i) const {
    if (buffers_.graph.indexing.whole_rows()) return message_from(kernel_, own_vertex(i));
    return buffers_.messages.row_list_sent[i];
  }

  BRINK_CREW_FUNCTION void prefetch_message([[maybe_unused]] std::uint32_t i) const {
    if constexpr (Prefetches<K>) {
      if (buffers_.graph.indexing.whole_rows()) kernel_.prefetch(own_vertex(i));
    }
  }

  // The rest is for a partition by edge, where an `edge` counts through all the rows' arcs.

  BRINK_CREW_FUNCTION std::uint64_t edges() const { return arcs_; }
  BRINK_CREW_FUNCTION std::uint64_t first_edge(std::uint32_t i) const {
    return buffers_.frontier.arc_offsets[i];
  }
  BRINK_CREW_FUNCTION std::uint64_t arc_of(std::uint64_t edge, std::uint32_t i) const {
    return csr().begin(rows_[i]) + (edge - first_edge(i));
  }

  /// The row that has `edge`. It is not before `low`.
  BRINK_CREW_FUNCTION std::uint32_t row_holding(std::uint64_t edge, std::uint32_t low) const {
    if (first_edge(low + 1) > edge) return low;
    if (first_edge(low + 2) > edge) return low + 1;
    for (std::uint32_t high = count_; high - low > 1;) {
      const std::uint32_t middle = low + (high - low) / 2;
      const bool is_later = first_edge(middle) <= edge;
      low = is_later ? middle : low;
      high = is_later ? high : middle;
    }
    return low;
  }

 private:
  BRINK_CREW_FUNCTION Vertex own_vertex(std::uint32_t i) const {
    return buffers_.graph.indexing.vertex(LocalIndex(rows_[i]));
  }

  const BuffersOf<K>& buffers_;
  const K& kernel_;
  IndexList<Row> rows_;
  std::uint32_t count_;
  std::uint64_t arcs_;
};

/// An even share of `count` for each group, in multiples of 32 and within `most`.
BRINK_CREW_FUNCTION std::uint32_t even_span_size(const Crew& crew, std::uint64_t count,
                                                 std::uint32_t most) {
  if (count >= std::uint64_t{most} * crew.groups()) return most;
  const auto words = static_cast<std::uint32_t>(count) / (word_bits * crew.groups());
  return min((words + 1) * word_bits, most);
}

/// What a top-down step of a visit-once kernel does with an arc: the first to reach a vertex
/// visits it, or becomes an update for its owner.
template <class K, class Pool>
struct TargetVisitor {
  const Crew& crew;
  const BuffersOf<K>& buffers;
  const K& kernel;
  NextFrontierWriter<K>& next;
  UpdateWriter<MessageOf<K>, Pool>& remote;

  BRINK_CREW_FUNCTION BitmapOf<Column> visited() const { return buffers.frontier.visited; }
  BRINK_CREW_FUNCTION LocalIndex index(Column own) const {
    return buffers.graph.indexing.index(own);
  }
  BRINK_CREW_FUNCTION bool is_remote(Column target) const {
    return !remote.single_rank && !buffers.graph.indexing.owns(target);
  }

  /// True if it visited a vertex of this rank.
  BRINK_CREW_FUNCTION bool visit(std::uint64_t arc, Column target, MessageOf<K> message) const {
    if (!apply_edge(kernel, buffers.graph.out, arc, message)) return false;
    if (!is_remote(target)) return next.deliver_once(index(target), message);
    // The owner may not want the message now and want one later, so only it can mark the vertex.
    if (Wants<K> || visited().set(crew, target)) remote.add(target, message);
    return false;
  }

  /// As `visit`, but tests the visited set before it updates it.
  BRINK_CREW_FUNCTION bool try_arc(std::uint64_t arc, const MessageOf<K>& message) const {
    const Column target = buffers.graph.out.column(arc);
    if (!visited().test(target)) visit(arc, target, message);
    return true;
  }
};

/// The updates that have come from other ranks, for a kernel's phase to read.
template <class Message>
struct ArrivedUpdates {
  const RemoteUpdate<Message>* updates;
  std::uint64_t count;
  std::uint32_t first_own;  ///< The row or column of this rank's first vertex.

  KOKKOS_FUNCTION LocalIndex target(std::uint64_t i) const {
    return LocalIndex{updates[i].target - first_own};
  }
  KOKKOS_FUNCTION const Message& message(std::uint64_t i) const { return updates[i].message; }
};

template <class K>
BRINK_CREW_FUNCTION void claim_updates_singly(const Crew& crew,
                                              const ArrivedUpdates<MessageOf<K>>& arrived,
                                              BitmapOf<LocalIndex> visited,
                                              NextFrontierWriter<K>& next) {
  crew.for_each_item(arrived.count, [&](std::uint64_t i) {
    if (!visited.test(arrived.target(i))) next.deliver_once(arrived.target(i), arrived.message(i));
  });
}

}  // namespace brink::detail
