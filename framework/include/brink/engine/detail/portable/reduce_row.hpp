#pragma once

// A combining pull in plain Kokkos: a lane for each short row, and the whole group for each long
// one.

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
    const auto votes = crew_.ballot_pair(rows.open, [&](unsigned lane) {
      const bool is_long = in_.csr().length(rows.row(lane)) > short_row_limit;
      Message combined;
      const bool reached =
          !is_long && in_.reduce(rows.row(lane), rows.own, 0, 1, combined, examined_);
      return Kokkos::pair<bool, bool>(reached && accept(lane, combined), is_long);
    });
    SubGroupMask accepted = votes.first;
    for (SubGroupMask long_rows = votes.second; long_rows.any(); long_rows.reset_low()) {
      const unsigned owner = long_rows.find_low();
      const Part whole = crew_.template reduce_lanes<Parts>([&](unsigned lane) {
        Part part;
        part.any = in_.reduce(rows.row(owner), rows.own, lane, word_bits, part.combined, examined_);
        return part;
      });
      if (whole.any == 0) continue;
      accepted.set(owner,
                   crew_.broadcast([&]() -> unsigned { return accept(owner, whole.combined); }));
    }
    return accepted;
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  struct Part {
    Message combined;
    std::uint32_t any;
  };

  struct Parts {
    KOKKOS_FUNCTION static Part identity() { return {no_message<K>(), 0}; }
    KOKKOS_FUNCTION static Part combine(const Part& a, const Part& b) {
      return {Message(typename K::Combine{}(a.combined, b.combined)), a.any | b.any};
    }
  };

  const Crew& crew_;
  const InArcs<K>& in_;
  std::uint64_t examined_ = 0;
};

}  // namespace brink::detail
