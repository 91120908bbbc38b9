#pragma once

// What the back ends' pulls share: one thread's ways to look at a row's in-arcs.

#include "brink/engine/detail/kernel_calls.hpp"

namespace brink::detail {

/// The rows of 32 consecutive vertices, one for each lane.
struct RowWord {
  Row first;
  SubGroupMask open;  ///< Those that may still get a message.
  bool own;           ///< Whether they are this rank's vertices.

  KOKKOS_FUNCTION Row row(unsigned lane) const { return Row{first + lane}; }
};

/// What a ParentFinder makes of a RowWord.
struct FoundParents {
  SubGroupMask found;
  SubGroupMask accepted;  ///< Those of them for which the caller returned true.
};

/// The outcome of testing a row's first neighbours.
struct Probe {
  Column column;  ///< The first in the frontier, if `found`.
  bool found;
  bool undecided;  ///< None was, but the row may have more.
  unsigned tests;
};

KOKKOS_FORCEINLINE_FUNCTION Probe probe_row(const EllSlice& first_neighbours, Row row,
                                            BitmapOf<Column> frontier) {
  std::uint32_t entries[EllSlice::most_depth];
  bool in_frontier[EllSlice::most_depth];
  const auto fetch = [&](unsigned first, unsigned end) {
    for (unsigned k = first; k < end; ++k) {
      entries[k] = k < first_neighbours.depth
                       ? first_neighbours.entries[k * first_neighbours.pitch + row]
                       : no_index;
    }
    for (unsigned k = first; k < end; ++k) {
      in_frontier[k] = entries[k] != no_index && frontier.test_read_only(Column{entries[k]});
    }
  };
  // The first usually decides. The others are fetched together, to wait for memory once.
  fetch(0, 1);
  for (unsigned k = 0; k < EllSlice::most_depth; ++k) {
    if (k == first_neighbours.depth) break;
    if (k == 1) fetch(1, EllSlice::most_depth);
    if (entries[k] == no_index) return {{}, false, false, k};
    if (in_frontier[k]) return {Column{entries[k]}, true, false, k + 1};
  }
  return {{}, false, true, first_neighbours.depth};
}

template <class K>
struct JoinPartials {
  using Partial = PartialMessage<MessageOf<K>>;

  KOKKOS_FUNCTION static Partial identity() {
    return {identity_of<typename K::Combine, MessageOf<K>>(), 0};
  }
  KOKKOS_FUNCTION static Partial combine(const Partial& a, const Partial& b) {
    return {MessageOf<K>(typename K::Combine{}(a.combined, b.combined)), a.any | b.any};
  }
};

template <class K>
class InArcs {
 public:
  using Message = MessageOf<K>;

  /// The first neighbours do not say which arcs they are, so they serve only kernels that never
  /// ask.
  static constexpr bool probes = !LooksAtEdges<K>;

  BRINK_CREW_FUNCTION InArcs(const BuffersOf<K>& buffers, const LevelState& state,
                             BitmapOf<Column> frontier, const K& kernel)
      : buffers_(buffers), kernel_(kernel), frontier_(frontier), all_(state.all_vertices) {}

  BRINK_CREW_FUNCTION const CsrView& csr() const { return buffers_.graph.in; }
  BRINK_CREW_FUNCTION BitmapOf<Column> frontier() const { return frontier_; }
  BRINK_CREW_FUNCTION bool frontier_is_all() const { return all_; }
  /// By column. After the last column comes the identity of Combine.
  BRINK_CREW_FUNCTION const Message* sent() const { return buffers_.messages.sent; }
  BRINK_CREW_FUNCTION std::uint32_t column_count() const {
    return buffers_.graph.indexing.column_count;
  }
  BRINK_CREW_FUNCTION bool has_locality() const { return buffers_.graph.has_locality; }
  BRINK_CREW_FUNCTION std::uint64_t arc_count() const {
    return csr().offsets[buffers_.graph.indexing.row_count];
  }

  // For a visit-once kernel.

  BRINK_CREW_FUNCTION Probe probe(Row row) const {
    if constexpr (probes) return probe_row(csr().first_neighbours, row, frontier_);
    return {{}, false, true, 0};
  }

  /// Where to go on with a row that its probe left undecided.
  BRINK_CREW_FUNCTION std::uint64_t after_probe(Row row) const {
    return csr().begin(row) + (probes ? csr().first_neighbours.depth : 0);
  }

  /// The first arc from the frontier among the next `column_slack` before `end`, or else the arc
  /// after those. Testing them together takes one wait for memory, and one guess of a branch.
  BRINK_CREW_FUNCTION std::uint64_t next_from_frontier(std::uint64_t first,
                                                       std::uint64_t end) const {
    unsigned hits = 1U << column_slack;
    for (unsigned k = 0; k < column_slack; ++k) {
      if (!Filters<K> || first + k < end) hits |= unsigned{comes_from_frontier(first + k)} << k;
    }
    return min(first + word_mask(hits).find_low(), end);
  }

  /// The first arc from the frontier in [first, end), or `end`.
  BRINK_CREW_FUNCTION std::uint64_t first_from_frontier(std::uint64_t first,
                                                        std::uint64_t end) const {
    std::uint64_t next = first;
    for (std::uint64_t at = first; next == at && at < end; at += column_slack) {
      next = next_from_frontier(at, end);
    }
    return next;
  }

  /// What a frontier vertex's message becomes on its way. Only a kernel with `along` needs `arc`.
  BRINK_CREW_FUNCTION Message message(Column source, [[maybe_unused]] std::uint64_t arc) const {
    Message message = sent_by(source);
    if constexpr (Carries<K>) apply_edge(kernel_, csr(), arc, message);
    return message;
  }

  // For a kernel that combines.

  /// Combines the messages on every `step`th of the arcs, or until the vertex is satisfied.
  BRINK_CREW_FUNCTION PartialMessage<Message> reduce(const RowArcs& arcs, unsigned step, bool own,
                                                     std::uint64_t& examined) const {
    PartialMessage<Message> result = JoinPartials<K>::identity();
    for (std::uint64_t arc = arcs.first; arc < arcs.end; arc += step) {
      ++examined;
      if (!all_ && !frontier_.test_read_only(csr().column(arc))) continue;
      Message message = sent_by(csr().column(arc));
      if (!apply_edge(kernel_, csr(), arc, message)) continue;
      result = JoinPartials<K>::combine(result, {message, 1});
      if (own && is_satisfied(arcs.row, result.combined)) break;
    }
    return result;
  }

  /// For a split row, once its segments have been reduced.
  BRINK_CREW_FUNCTION PartialMessage<Message> join_segments(Row row) const {
    const std::uint64_t* const first = csr().segments.first_of_row + row;
    PartialMessage<Message> result = JoinPartials<K>::identity();
    for (std::uint64_t segment = first[0], end = first[1]; segment < end; ++segment) {
      result = JoinPartials<K>::combine(result, buffers_.messages.segment_results[segment]);
    }
    return result;
  }

  /// For one of this rank's own rows.
  BRINK_CREW_FUNCTION bool is_satisfied([[maybe_unused]] Row row,
                                        [[maybe_unused]] const Message& combined) const {
    if constexpr (Satisfiable<K>) {
      const LocalIndexing& indexing = buffers_.graph.indexing;
      return kernel_.satisfied(indexing.vertex(indexing.index(row)), combined);
    } else {
      return false;
    }
  }

 private:
  BRINK_CREW_FUNCTION Message sent_by(Column source) const {
    if constexpr (Sends<K>) {
      return sent()[source];
    } else {
      return buffers_.graph.indexing.id(source);
    }
  }

  BRINK_CREW_FUNCTION bool comes_from_frontier(std::uint64_t arc) const {
    if (!frontier_.test_read_only(csr().column(arc))) return false;
    if constexpr (Filters<K>) {
      Message message = sent_by(csr().column(arc));
      return apply_edge(kernel_, csr(), arc, message);
    }
    return true;
  }

  const BuffersOf<K>& buffers_;
  const K& kernel_;
  BitmapOf<Column> frontier_;
  bool all_;
};

}  // namespace brink::detail
