#pragma once

// A bottom-up search on a CPU. It probes the first neighbours of a whole span of rows with vector
// gathers, so that the few rows that it must read further have time to arrive from memory.

#include "brink/engine/detail/cpu/word_probe.hpp"
#include "brink/engine/detail/in_arcs.hpp"
#include "brink/engine/detail/tuning.hpp"

namespace brink::detail {

template <class K>
class ParentFinder {
 public:
  BRINK_CREW_FUNCTION ParentFinder(const Crew& crew, const InArcs<K>& in) : crew_(crew), in_(in) {}

  /// Announces the `i`th word of a span, before any is searched. Calls `prefetch(lane)` for some
  /// rows that will get a message.
  template <class Prefetch>
  BRINK_CREW_FUNCTION void look_ahead(unsigned i, const RowWord& rows, Prefetch prefetch) {
    WordProbe& probed = probes_[i] = {0, word_of(rows.open), 0};
    if constexpr (InArcs<K>::probes) {
      probed = probe_word(in_.csr().first_neighbours, rows.first, in_.frontier(),
                          word_of(rows.open), parents_[i]);
    }
    examined_ += probed.tests;
    crew_.for_each_lane(word_mask(probed.undecided), [&](unsigned lane) {
      prefetch_to_read(in_.csr().columns + in_.after_probe(rows.row(lane)));
    });
    const SubGroupMask found = word_mask(probed.found);
    if (found.count() <= tuning::most_unprefetched_receivers) return;
    for (unsigned lane = 0; lane < word_bits; lane += tuning::values_per_cache_line) {
      prefetch(min(lane, found.find_high()));
    }
  }

  /// Calls `accept(lane, message)` for each open row of the `i`th word with an arc from the
  /// frontier.
  template <class Accept>
  BRINK_CREW_FUNCTION FoundParents find(unsigned i, const RowWord& rows, Accept accept) {
    std::uint32_t* const parents = parents_[i];
    std::uint64_t arcs[word_bits];
    SubGroupMask found = word_mask(probes_[i].found);
    found |= crew_.ballot(word_mask(probes_[i].undecided), [&](unsigned lane) {
      const std::uint64_t first = in_.after_probe(rows.row(lane));
      const std::uint64_t end = in_.csr().end(rows.row(lane));
      const std::uint64_t arc = in_.first_from_frontier(first, end);
      examined_ += arc - first + (arc < end);
      if (arc == end) return false;
      parents[lane] = in_.csr().column(arc);
      if constexpr (Carries<K>) arcs[lane] = arc;
      return true;
    });
    return {found, crew_.ballot(found, [&](unsigned lane) {
              return accept(lane, in_.message(Column{parents[lane]}, Carries<K> ? arcs[lane] : 0));
            })};
  }

  BRINK_CREW_FUNCTION std::uint64_t examined() const { return examined_; }

 private:
  const Crew& crew_;
  const InArcs<K>& in_;
  std::uint64_t examined_ = 0;
  WordProbe probes_[tuning::words_per_span];
  std::uint32_t parents_[tuning::words_per_span][word_bits];
};

}  // namespace brink::detail
