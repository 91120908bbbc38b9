#pragma once

// A push in plain Kokkos. A group takes 32 arcs at a time, and its lanes meet before any that
// failed to take a lock tries again.

#include "brink/engine/detail/frontier_rows.hpp"
#include "brink/primitives/scan.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {

struct ListedRowLength {
  GraphView graph;
  FrontierBuffers frontier;
  LevelState state;

  KOKKOS_FUNCTION std::uint64_t operator()(std::uint64_t i) const {
    return graph.out.length(listed_rows(graph, frontier, state)[i]);
  }
};

/// Returns the number of arcs in the listed rows.
template <class Launcher>
std::uint64_t scan_degrees(Launcher&, const GraphView& graph, const FrontierBuffers& frontier,
                           const LevelState& state) {
  const Region region("scan");
  return scan_offsets("scan", frontier.arc_offsets, state.listed,
                      ListedRowLength{graph, frontier, state});
}

template <Partition partition, class K, class Spans, class Target>
BRINK_CREW_FUNCTION std::uint64_t expand_frontier(const Crew& crew, const FrontierRows<K>& rows,
                                                  Spans& spans, const Target& target) {
  std::uint64_t arcs = 0;
  const auto try_arc = [&](std::uint64_t arc, std::uint32_t i) {
    const bool done = target.try_arc(arc, rows.message(i));
    arcs += done;
    return done;
  };
  if constexpr (partition == Partition::by_vertex) {
    constexpr unsigned step = tuning::lanes_per_short_row;
    spans.for_each_span(
        rows.count(), tuning::least_rows_per_span, [&](std::uint32_t first, std::uint32_t end) {
          for (std::uint32_t k = 0; k < rows.longest_short_row(); k += step) {
            crew.try_each_lane(first_lanes((end - first) * step), [&](unsigned lane) {
              const std::uint32_t i = first + lane / step;
              const std::uint64_t arc = rows.csr().begin(rows.row(i)) + k + lane % step;
              return arc >= rows.csr().end(rows.row(i)) || try_arc(arc, i);
            });
          }
        });
  } else {
    const std::uint32_t size = even_span_size(crew, rows.edges(), tuning::arcs_per_span);
    std::uint32_t first_row = 0;
    spans.for_each_span(rows.edges(), size, [&](std::uint64_t first, std::uint64_t end) {
      for (; first < end; first += word_bits) {
        first_row = rows.row_holding(first, first_row);
        const auto count = static_cast<std::uint32_t>(min<std::uint64_t>(end - first, word_bits));
        crew.try_each_lane(first_lanes(count), [&](unsigned lane) {
          const std::uint32_t i = rows.row_holding(first + lane, first_row);
          return try_arc(rows.arc_of(first + lane, i), i);
        });
      }
    });
  }
  return arcs;
}

}  // namespace brink::detail
