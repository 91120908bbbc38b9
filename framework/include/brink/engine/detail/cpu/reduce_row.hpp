#pragma once

// A combining pull on a CPU, which would mispredict both the test of the frontier and the end of a
// short row. So it reads arcs four at a time, and one that does not count reads the identity.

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
        prefetches_(sizeof(Message) > tuning::longest_unprefetched_message ||
                    in.reads_at_random()) {}

  /// Calls `accept(lane, combined)` for each open row that gets any message, and returns those for
  /// which that is true.
  template <class Accept>
  BRINK_CREW_FUNCTION SubGroupMask reduce(const RowWord& rows, Accept accept) {
    Message combined[word_bits];
    const SubGroupMask reached = crew_.ballot(rows.open, [&](unsigned lane) {
      const Row row = rows.row(lane);
      const PartialMessage<Message> whole =
          in_.csr().is_split(row) ? in_.join_segments(row) : reduce(in_.csr().arcs(row), rows.own);
      combined[lane] = whole.combined;
      return whole.any != 0;
    });
    return crew_.ballot(reached, [&](unsigned lane) { return accept(lane, combined[lane]); });
  }

  BRINK_CREW_FUNCTION PartialMessage<Message> reduce(const RowArcs& arcs, bool own) {
    if constexpr (Sends<K> && !LooksAtEdges<K>) {
      return in_.frontier_is_all() ? reduce_in_fours<true>(arcs, own)
                                   : reduce_in_fours<false>(arcs, own);
    } else {
      return in_.reduce(arcs, 1, own, examined_);
    }
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  template <bool frontier_is_all>
  BRINK_CREW_FUNCTION PartialMessage<Message> reduce_in_fours(const RowArcs& arcs, bool own) {
    static_assert(column_slack >= 4);
    const Message* const sent = in_.sent();
    const std::uint32_t* const columns = in_.csr().columns;
    const BitmapOf<Column> frontier = in_.frontier();
    const std::uint32_t identity = in_.column_count();
    const std::uint64_t first = arcs.first;
    const std::uint64_t end = arcs.end;
    std::uint32_t hits = 0;
    const auto message_on = [&](std::uint64_t arc, bool in_row) {
      const bool counts =
          in_row & (frontier_is_all || frontier.test_read_only(Column{columns[arc]}));
      const std::uint32_t mask = -static_cast<std::uint32_t>(counts);
      hits |= mask;
      return sent + ((columns[arc] & mask) | (identity & ~mask));
    };
    Message combined = no_message<K>();
    std::uint64_t arc = first;
    const auto add_four = [&](bool whole) {
      if (prefetches_) prefetch_four<frontier_is_all>(arc);
      const auto at = [&](unsigned k) { return *message_on(arc + k, whole || arc + k < end); };
      const typename K::Combine both{};
      combined = both(combined, both(both(at(0), at(1)), both(at(2), at(3))));
      arc += 4;
    };
    bool satisfied = false;
    while (arc + 4 < end && !satisfied) {
      add_four(true);
      satisfied = own && hits != 0 && in_.is_satisfied(arcs.row, combined);
    }
    if (!satisfied) add_four(false);
    examined_ += min(arc, end) - first;
    return {combined, hits};
  }

  template <bool frontier_is_all>
  BRINK_CREW_FUNCTION void prefetch_four(std::uint64_t arc) const {
    const std::uint64_t later = min(arc + tuning::message_lookahead, arc_count_);
    for (unsigned k = 0; k < 4; ++k) {
      const Column source = in_.csr().column(later + k);
      const bool counts = frontier_is_all || in_.frontier().test_read_only(source);
      prefetch_to_read(in_.sent() + (source & -std::uint32_t{counts}));
    }
  }

  const Crew& crew_;
  const InArcs<K>& in_;
  std::uint64_t arc_count_;
  bool prefetches_;
  std::uint64_t examined_ = 0;
};

}  // namespace brink::detail
