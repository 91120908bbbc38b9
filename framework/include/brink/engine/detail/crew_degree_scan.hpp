#pragma once

// `scan_degrees` for the back ends whose level loop may run inside a kernel.

#include "brink/engine/detail/frontier_rows.hpp"
#include "brink/primitives/scan.hpp"

namespace brink::detail {

using DegreeScan = CrewScan<std::uint64_t, Sum>;

BRINK_CREW_FUNCTION DegreeScan degree_scan(const FrontierBuffers& frontier,
                                           const LevelState& state) {
  return {frontier.arc_offsets, frontier.slice_totals, state.listed, 0, {}};
}

struct ScanDegreeSlices {
  static constexpr const char* label = "scan";

  BRINK_CREW_PHASE static void run(const Crew& crew, const GraphView& graph,
                                   const FrontierBuffers& frontier, const LevelState& state) {
    const IndexList<Row> rows = listed_rows(graph, frontier, state);
    degree_scan(frontier, state).scan_slices(crew, [&](std::uint64_t i) {
      return graph.out.length(rows[i]);
    });
  }
};

struct AdjustDegreeSlices {
  static constexpr const char* label = "scan";

  BRINK_CREW_PHASE static void run(const Crew& crew, const FrontierBuffers& frontier,
                                   const LevelState& state) {
    degree_scan(frontier, state).adjust_slices(crew);
  }
};

/// Returns the number of arcs in the listed rows.
BRINK_NO_EXEC_CHECK
template <class Launcher>
KOKKOS_FORCEINLINE_FUNCTION std::uint64_t scan_degrees(Launcher& launcher, const GraphView& graph,
                                                       const FrontierBuffers& frontier,
                                                       const LevelState& state) {
  launcher.template run<ScanDegreeSlices>(graph, frontier, state);
  if (launcher.has_several_teams() && DegreeScan::needs_adjusting(state.listed)) {
    launcher.template run<AdjustDegreeSlices>(frontier, state);
  }
  return launcher.read(frontier.arc_offsets + state.listed);
}

}  // namespace brink::detail
