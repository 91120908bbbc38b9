#pragma once

// A combining pull on a CPU, which would mispredict both the test of the frontier and the end of a
// short row. So it reads arcs four at a time, and one that does not count reads the identity.

#include "brink/engine/detail/in_arcs.hpp"
#include "brink/engine/detail/tuning.hpp"

namespace brink::detail {

template <class K, bool frontier_is_all>
class ArcsInFours {
 public:
  BRINK_CREW_FUNCTION ArcsInFours(const InArcs<K>& in, std::uint64_t arc_count)
      : sent_(in.sent()),
        columns_(in.csr().columns),
        frontier_(in.frontier()),
        identity_(in.column_count()),
        arc_count_(arc_count) {}

  /// Adds the messages on `count` arcs from `first` on, which is at most four.
  BRINK_CREW_FUNCTION void add_four(PartialMessage<MessageOf<K>>& sum, std::uint64_t first,
                                    std::uint64_t count, bool prefetches) const {
    static_assert(column_slack >= 4);
    if (prefetches) prefetch_four(min(first + tuning::message_lookahead, arc_count_));
    const auto at = [&](unsigned k) {
      const std::uint32_t source = columns_[first + k];
      const std::uint32_t mask = -static_cast<std::uint32_t>((k < count) & sends(source));
      sum.any |= mask;
      return sent_[((source ^ identity_) & mask) ^ identity_];
    };
    const typename K::Combine both{};
    sum.combined = both(sum.combined, both(both(at(0), at(1)), both(at(2), at(3))));
  }

 private:
  BRINK_CREW_FUNCTION bool sends(std::uint32_t column) const {
    return frontier_is_all || frontier_.test_read_only(Column{column});
  }

  BRINK_CREW_FUNCTION void prefetch_four(std::uint64_t first) const {
    for (unsigned k = 0; k < 4; ++k) {
      const std::uint32_t source = columns_[first + k];
      prefetch_to_read(sent_ + (source & -std::uint32_t{sends(source)}));
    }
  }

  const MessageOf<K>* sent_;
  const std::uint32_t* columns_;
  BitmapOf<Column> frontier_;
  std::uint32_t identity_;  // The column that holds it.
  std::uint64_t arc_count_;
};

template <class K>
class RowReducer {
 public:
  using Message = MessageOf<K>;

  BRINK_CREW_FUNCTION RowReducer(const Crew& crew, const InArcs<K>& in)
      : crew_(crew),
        in_(in),
        arc_count_(in.arc_count()),
        prefetches_(sizeof(Message) > tuning::longest_unprefetched_message ||
                    in.reads_at_random()) {}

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
      return in_.frontier_is_all() ? reduce_in_fours<true>(arcs, own)
                                   : reduce_in_fours<false>(arcs, own);
    } else {
      return in_.reduce(arcs, 1, own, examined_);
    }
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  static constexpr bool ignores_edges = Sends<K> && !LooksAtEdges<K>;
  template <bool frontier_is_all>
  using Arcs = ArcsInFours<K, frontier_is_all>;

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
    const Arcs<true> arcs(in_, arc_count_);
    std::uint32_t reached = 0;
    for (unsigned lane = 0; lane < word_bits; ++lane) {
      std::uint64_t arc = offsets[lane];
      const std::uint64_t end = offsets[lane + 1];
      PartialMessage<Message> sum = JoinPartials<K>::identity();
      reached |= std::uint32_t{arc != end} << lane;
      for (; arc + 4 < end; arc += 4) arcs.add_four(sum, arc, 4, prefetches);
      arcs.add_four(sum, arc, end - arc, prefetches);
      combined[lane] = sum.combined;
    }
    examined_ += offsets[word_bits] - offsets[0];
    return word_mask(reached);
  }

  template <bool frontier_is_all>
  BRINK_CREW_FUNCTION PartialMessage<Message> reduce_in_fours(const RowArcs& row, bool own) {
    const Arcs<frontier_is_all> arcs(in_, arc_count_);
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
