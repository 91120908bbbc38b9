#pragma once

// A step whose receivers are known beforehand needs no frontier and no exchange, where all ranks
// see one array of values. Each vertex combines the elements of its neighbours, and writes its own.
//
// Even and odd levels have an array each. A vertex has no neighbour two or more levels back, and
// later levels have not yet written. So it finds the last level's values, and else the identity.

#include "brink/engine/depth.hpp"
#include "brink/engine/detail/arcs_in_fours.hpp"
#include "brink/engine/detail/kernel_members.hpp"
#include "brink/engine/detail/tuning.hpp"

namespace brink::detail {

/// One sweep, as a phase sees it. Positions count this rank's vertices in the order of the sweep.
template <class Combining, class T>
struct SweepView {
  using Combine = Combining;
  using Value = T;

  LocalIndexing indexing;
  const std::uint64_t* offsets;
  const std::uint32_t* columns;
  const Depth* depths;
  T* values[2];
  const std::uint32_t* first;  ///< The vertex at position 0.
  std::int64_t direction;      ///< From there, in the list of vertices.
  std::uint64_t positions;

  KOKKOS_FUNCTION LocalIndex at(std::uint64_t position) const {
    return LocalIndex{first[direction * static_cast<std::int64_t>(min(position, positions - 1))]};
  }
};

/// The vertices at the positions [first, end) are one level, the sweep's `turn`th.
struct SweepLevel {
  static constexpr const char* label = "pull";

  template <class View, class Function>
  BRINK_CREW_PHASE static void run(const Crew& crew, const View& shared, const Function& function,
                                   std::uint64_t turn, std::uint64_t first, std::uint64_t end) {
    ThreadCopy<View> view = shared;
    auto* const written = view.values[turn % 2] + view.indexing.first_own_column;
    const ArcsInFours<typename View::Combine, typename View::Value> arcs{
        view.values[1 - turn % 2], view.indexing.column_count, view.columns, 0};

    // A vertex's offsets, columns and neighbours' values are each a trip to memory, one after
    // another. The first two may be asked for before its level begins.
    constexpr std::uint32_t stage = tuning::receiver_lookahead / 3;
    const auto prefetch_row = [&](std::uint64_t position) {
      prefetch_to_read(view.offsets + view.at(position + stage));
      const std::uint64_t* const row = view.offsets + view.at(position);
      prefetch_to_read(view.columns + row[0]);
      prefetch_to_read(view.columns + row[1]);
    };
    const auto prefetch_values = [&](LocalIndex v) {
      const std::uint64_t begin = view.offsets[v];
      const std::uint64_t limit = min(view.offsets[v + 1], begin + short_row_limit);
      for (std::uint64_t arc = begin; arc < limit; arc += 4) arcs.prefetch_four(arc);
      prefetch_to_write(written + v);
      if constexpr (Prefetches<Function>) function.prefetch(view.indexing.vertex(v));
    };

    // Spans take turns, since hubs come first in a level.
    const std::uint64_t share = divide_up(end - first, crew.groups());
    const std::uint64_t span =
        crew.groups() == 1 ? share : min<std::uint64_t>(max<std::uint64_t>(share, word_bits), 256);
    for_each_span(crew, end - first, span, [&](std::uint64_t from, std::uint64_t to) {
      from += first;
      to += first;
      for (std::uint64_t i = from; i < min(from + stage, to); ++i) prefetch_values(view.at(i));
      crew.for_each_in(from, to, [&](std::uint64_t i) {
        if constexpr (stage != 0) {
          prefetch_row(i + 2 * stage);
          if (i + stage < to) prefetch_values(view.at(i + stage));
        }
        const LocalIndex v = view.at(i);
        written[v] = function(view.indexing.vertex(v),
                              arcs.combine(view.offsets[v], view.offsets[v + 1], false));
      });
    });
  }
};

/// Several levels in one launch, on one rank. `starts` has the first position of each, and the end.
struct SweepLevels {
  static constexpr const char* label = "resident";

  template <class CrewWithBarrier, class View, class Function>
  BRINK_CREW_PHASE static void run(const CrewWithBarrier& crew, const View& view,
                                   const Function& function, const std::uint64_t* starts,
                                   std::uint64_t first_turn, std::uint64_t end_turn) {
    for (std::uint64_t turn = first_turn; turn < end_turn; ++turn, ++starts) {
      SweepLevel::run(crew, view, function, turn, starts[0], starts[1]);
      crew.barrier();
    }
  }
};

}  // namespace brink::detail
