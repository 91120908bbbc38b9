#pragma once

// A bottom-up search on CUDA. Each lane probes its row's first neighbours and then reads a short
// row's worth of arcs alone. The whole warp helps with what is left of a long row.

#include "brink/engine/detail/in_arcs.hpp"

namespace brink::detail {

template <class K>
class ParentFinder {
 public:
  BRINK_CREW_FUNCTION ParentFinder(const Crew& crew, const InArcs<K>& in) : crew_(crew), in_(in) {}

  /// Other warps hide the wait for memory.
  template <class Prefetch>
  BRINK_CREW_FUNCTION void look_ahead(unsigned, const RowWord&, Prefetch) {}

  /// Calls `accept(lane, message)` for each open row with an arc from the frontier.
  template <class Accept>
  BRINK_CREW_FUNCTION FoundParents find(unsigned, const RowWord& rows, Accept accept) {
    Probe probe{};
    SubGroupMask found = crew_.ballot(rows.open, [&](unsigned lane) {
      probe = in_.probe(rows.row(lane));
      examined_ += probe.tests;
      return probe.found;
    });
    Column parent = probe.column;
    std::uint64_t arc = 0;
    const SubGroupMask undecided =
        crew_.ballot(rows.open, [&](unsigned) { return probe.undecided; });
    if (undecided.any()) {
      const SubGroupMask later = search_rows(rows, undecided, arc);
      crew_.for_each_lane(later, [&](unsigned) { parent = in_.csr().column(arc); });
      found |= later;
    }
    return {found, crew_.ballot(found, [&](unsigned lane) {
              return accept(lane, in_.message(parent, arc));
            })};
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  /// Returns the lanes whose row has an arc from the frontier, and leaves that in their `arc`.
  BRINK_CREW_FUNCTION SubGroupMask search_rows(const RowWord& rows, SubGroupMask lanes,
                                               std::uint64_t& arc) {
    std::uint64_t end = 0;
    SubGroupMask found = crew_.ballot(lanes, [&](unsigned lane) {
      const std::uint64_t first = in_.after_probe(rows.row(lane));
      end = in_.csr().end(rows.row(lane));
      const std::uint64_t stop = min(end, first + short_row_limit);
      arc = in_.first_from_frontier(first, stop);
      examined_ += arc - first + (arc < stop);
      return arc < stop;
    });
    SubGroupMask long_rows = crew_.ballot(lanes & ~found, [&](unsigned) { return arc < end; });
    for (; long_rows.any(); long_rows.reset_low()) {
      const unsigned owner = long_rows.find_low();
      const std::uint64_t row_end = crew_.value_in_lane(end, owner);
      const std::uint64_t hit = search_together(crew_.value_in_lane(arc, owner), row_end);
      if (crew_.lane() == owner) arc = hit;
      found.set(owner, hit < row_end);
    }
    return found;
  }

  /// An arc from the frontier in [first, end), or `end`.
  BRINK_CREW_FUNCTION std::uint64_t search_together(std::uint64_t first, std::uint64_t end) {
    for (; first < end; first += column_slack * word_bits) {
      std::uint64_t hit = 0;
      const SubGroupMask hits = crew_.ballot(all_lanes(), [&](unsigned lane) {
        const std::uint64_t own = min(first + column_slack * lane, end);
        const std::uint64_t stop = min(own + column_slack, end);
        examined_ += stop - own;
        hit = in_.next_from_frontier(own, stop);
        return hit < stop;
      });
      if (hits.any()) return crew_.value_in_lane(hit, hits.find_low());
    }
    return end;
  }

  const Crew& crew_;
  const InArcs<K>& in_;
  std::uint64_t examined_ = 0;
};

}  // namespace brink::detail
