#pragma once

// A combining pull on a device: a lane for each row, and a whole group for each segment.

#include "brink/engine/detail/in_arcs.hpp"

namespace brink::detail {

template <class K>
class RowReducer {
 public:
  using Partial = PartialMessage<MessageOf<K>>;

  BRINK_CREW_FUNCTION RowReducer(const Crew& crew, const InArcs<K>& in) : crew_(crew), in_(in) {}

  /// Calls `accept(lane, combined)` for each open row that gets any message, and returns those for
  /// which that is true.
  template <class Accept>
  BRINK_CREW_FUNCTION SubGroupMask reduce(const RowWord& rows, Accept accept) {
    return crew_.ballot(rows.open, [&](unsigned lane) {
      const Row row = rows.row(lane);
      const Partial whole = in_.csr().is_split(row)
                                ? in_.join_segments(row)
                                : in_.reduce(in_.csr().arcs(row), 1, rows.own, examined_);
      return whole.any != 0 && accept(lane, whole.combined);
    });
  }

  /// The whole group calls it.
  BRINK_CREW_FUNCTION Partial reduce(const RowArcs& segment, bool own) {
    return crew_.template reduce_lanes<JoinPartials<K>>([&](unsigned lane) {
      return in_.reduce({segment.row, segment.first + lane, segment.end}, word_bits, own,
                        examined_);
    });
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  const Crew& crew_;
  const InArcs<K>& in_;
  std::uint64_t examined_ = 0;
};

}  // namespace brink::detail
