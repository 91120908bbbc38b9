#pragma once

// A combining pull on CUDA: a lane for each short row, and the whole warp for each long one.

#include "brink/engine/detail/in_arcs.hpp"

namespace brink::detail {

template <class K>
class RowReducer {
 public:
  using Message = MessageOf<K>;

  BRINK_CREW_FUNCTION RowReducer(const Crew& crew, const InArcs<K>& in) : crew_(crew), in_(in) {}

  /// Calls `accept(lane, combined)` for each open row that gets any message, and returns those for
  /// which that is true.
  template <class Accept>
  BRINK_CREW_FUNCTION SubGroupMask reduce(const RowWord& rows, Accept accept) {
    const auto is_long = [&](unsigned lane) {
      return in_.csr().length(rows.row(lane)) > short_row_limit;
    };
    Message combined;
    SubGroupMask reached = crew_.ballot(rows.open, [&](unsigned lane) {
      return !is_long(lane) && in_.reduce(rows.row(lane), rows.own, 0, 1, combined, examined_);
    });
    for (SubGroupMask left = crew_.ballot(rows.open, is_long); left.any(); left.reset_low()) {
      const unsigned owner = left.find_low();
      Message part;
      const SubGroupMask got = crew_.ballot(all_lanes(), [&](unsigned lane) {
        return in_.reduce(rows.row(owner), rows.own, lane, word_bits, part, examined_);
      });
      if (got.none()) continue;
      for (unsigned distance = 1; distance < word_bits; distance *= 2) {
        part = typename K::Combine{}(part, crew_.value_in_lane(part, crew_.lane() ^ distance));
      }
      if (crew_.lane() == owner) combined = part;
      reached.set(owner);
    }
    return crew_.ballot(reached, [&](unsigned lane) { return accept(lane, combined); });
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  const Crew& crew_;
  const InArcs<K>& in_;
  std::uint64_t examined_ = 0;
};

}  // namespace brink::detail
