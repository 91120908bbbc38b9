#pragma once

// A bottom-up search in plain Kokkos. Each lane probes its row's first neighbours and then reads a
// short row's worth of arcs alone. The whole group helps with what is left of a long row.
//
// Kokkos does not say which hardware lane takes an index of a vector loop, so no value of a lane
// outlives its loop: the lane that finds a parent also passes the message on.

#include "brink/engine/detail/in_arcs.hpp"

namespace brink::detail {

template <class K>
class ParentFinder {
 public:
  BRINK_CREW_FUNCTION ParentFinder(const Crew& crew, const InArcs<K>& in) : crew_(crew), in_(in) {}

  /// Other groups hide the wait for memory.
  template <class Prefetch>
  BRINK_CREW_FUNCTION void look_ahead(unsigned, const RowWord&, Prefetch) {}

  /// Calls `accept(lane, message)` for each open row with an arc from the frontier.
  template <class Accept>
  BRINK_CREW_FUNCTION FoundParents find(unsigned, const RowWord& rows, Accept accept) {
    // A lane's second vote is what `accept` said, or without a parent whether arcs are left.
    const auto votes = crew_.ballot_pair(rows.open, [&](unsigned lane) {
      const Search search = search_alone(rows.row(lane));
      return Kokkos::pair<bool, bool>(
          search.found,
          search.found ? accept(lane, in_.message(search.parent, search.arc)) : search.arcs_left);
    });
    FoundParents result{votes.first, votes.first & votes.second};
    for (SubGroupMask left = votes.second & ~votes.first; left.any(); left.reset_low()) {
      const unsigned lane = left.find_low();
      const std::uint64_t end = in_.csr().end(rows.row(lane));
      const std::uint64_t arc =
          search_together(in_.after_probe(rows.row(lane)) + short_row_limit, end);
      if (arc == end) continue;
      result.found.set(lane);
      const unsigned accepted = crew_.broadcast(
          [&]() -> unsigned { return accept(lane, in_.message(in_.csr().column(arc), arc)); });
      result.accepted.set(lane, accepted != 0);
    }
    return result;
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  struct Search {
    Column parent;
    std::uint64_t arc;
    bool found;
    bool arcs_left;
  };

  struct LeastArc {
    KOKKOS_FUNCTION static std::uint64_t identity() { return ~std::uint64_t{0}; }
    KOKKOS_FUNCTION static std::uint64_t combine(std::uint64_t a, std::uint64_t b) {
      return min(a, b);
    }
  };

  BRINK_CREW_FUNCTION Search search_alone(Row row) {
    const Probe probe = in_.probe(row);
    examined_ += probe.tests;
    if (!probe.undecided) return {probe.column, 0, probe.found, false};
    const std::uint64_t first = in_.after_probe(row);
    const std::uint64_t stop = min(in_.csr().end(row), first + short_row_limit);
    const std::uint64_t arc = in_.first_from_frontier(first, stop);
    examined_ += arc - first + (arc < stop);
    return {in_.csr().column(arc), arc, arc < stop, stop < in_.csr().end(row)};
  }

  /// The first arc from the frontier in [first, end), or `end`.
  BRINK_CREW_FUNCTION std::uint64_t search_together(std::uint64_t first, std::uint64_t end) {
    for (; first < end; first += column_slack * word_bits) {
      const std::uint64_t hit = crew_.template reduce_lanes<LeastArc>([&](unsigned lane) {
        const std::uint64_t own = min(first + column_slack * lane, end);
        const std::uint64_t stop = min(own + column_slack, end);
        examined_ += stop - own;
        const std::uint64_t arc = in_.next_from_frontier(own, stop);
        return arc < stop ? arc : end;
      });
      if (hit < end) return hit;
    }
    return end;
  }

  const Crew& crew_;
  const InArcs<K>& in_;
  std::uint64_t examined_ = 0;
};

}  // namespace brink::detail
