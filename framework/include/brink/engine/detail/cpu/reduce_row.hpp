#pragma once

// A combining pull on a CPU.

#include "brink/engine/detail/arcs_in_fours.hpp"
#include "brink/engine/detail/in_arcs.hpp"
#include "brink/engine/detail/tuning.hpp"

namespace brink::detail {

template <class K>
class RowReducer {
 public:
  using Message = MessageOf<K>;

  BRINK_CREW_FUNCTION RowReducer(const Crew& crew, const InArcs<K>& in)
      : crew_(crew),
        in_(in),
        arc_count_(in.arc_count()),
        prefetches_(Arcs<EveryColumn>::is_worth_prefetching(in.has_locality())) {}

  /// Calls `accept(lane, combined)` for each open row that gets any message, and returns those for
  /// which that is true.
  template <class Accept>
  BRINK_CREW_FUNCTION SubGroupMask reduce(const RowWord& rows, Accept accept) {
    Message combined[word_bits];
    const SubGroupMask reached = !takes_every_arc(rows) ? reduce_each(rows, combined)
                                 : prefetches_          ? reduce_all<true>(rows.first, combined)
                                                        : reduce_all<false>(rows.first, combined);
    return crew_.ballot(reached, [&](unsigned lane) { return accept(lane, combined[lane]); });
  }

  BRINK_CREW_FUNCTION PartialMessage<Message> reduce(const RowArcs& arcs, bool own) {
    if constexpr (ignores_edges) {
      return in_.frontier_is_all() ? reduce_in_fours(arcs, own, EveryColumn{})
                                   : reduce_in_fours(arcs, own, in_.frontier());
    } else {
      return in_.reduce(arcs, 1, own, examined_);
    }
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  static constexpr bool ignores_edges = Sends<K> && !LooksAtEdges<K>;
  template <class Senders>
  using Arcs = ArcsInFours<typename K::Combine, Message, Senders>;

  template <class Senders>
  BRINK_CREW_FUNCTION Arcs<Senders> arcs_from(Senders senders) const {
    return {in_.sent(), in_.column_count(), in_.csr().columns, arc_count_, senders};
  }

  BRINK_CREW_FUNCTION SubGroupMask reduce_each(const RowWord& rows, Message* combined) {
    return crew_.ballot(rows.open, [&](unsigned lane) {
      const Row row = rows.row(lane);
      const PartialMessage<Message> whole =
          in_.csr().is_split(row) ? in_.join_segments(row) : reduce(in_.csr().arcs(row), rows.own);
      combined[lane] = whole.combined;
      return whole.any != 0;
    });
  }

  BRINK_CREW_FUNCTION bool takes_every_arc(const RowWord& rows) const {
    if (!ignores_edges || Satisfiable<K> || !in_.frontier_is_all() || !rows.open.all())
      return false;
    const std::uint64_t* const offsets = in_.csr().offsets + rows.first;
    return in_.csr().segments.count == 0 ||
           offsets[word_bits] - offsets[0] <= RowSegments::longest_unsplit_row;
  }

  /// A sparse matrix times a vector, with nothing to decide for a row but where it ends. As a
  /// function of its own, it keeps all its values in registers.
  template <bool prefetches>
  __attribute__((noinline)) SubGroupMask reduce_all(Row first, Message* __restrict combined) {
    const std::uint64_t* const offsets = in_.csr().offsets + first;
    const auto arcs = arcs_from(EveryColumn{});
    std::uint32_t reached = 0;
    for (unsigned lane = 0; lane < word_bits; ++lane) {
      reached |= std::uint32_t{offsets[lane] != offsets[lane + 1]} << lane;
      combined[lane] = arcs.combine(offsets[lane], offsets[lane + 1], prefetches);
    }
    examined_ += offsets[word_bits] - offsets[0];
    return word_mask(reached);
  }

  template <class Senders>
  BRINK_CREW_FUNCTION PartialMessage<Message> reduce_in_fours(const RowArcs& row, bool own,
                                                              Senders senders) {
    const auto arcs = arcs_from(senders);
    PartialMessage<Message> sum = JoinPartials<K>::identity();
    std::uint64_t arc = row.first;
    bool satisfied = false;
    for (; arc + 4 < row.end && !satisfied; arc += 4) {
      arcs.add_four(sum, arc, 4, prefetches_);
      satisfied = own && sum.any != 0 && in_.is_satisfied(row.row, sum.combined);
    }
    if (!satisfied) arcs.add_four(sum, arc, row.end - arc, prefetches_);
    examined_ += (satisfied ? arc : row.end) - row.first;
    return sum;
  }

  const Crew& crew_;
  const InArcs<K>& in_;
  std::uint64_t arc_count_;
  bool prefetches_;
  std::uint64_t examined_ = 0;
};

}  // namespace brink::detail
