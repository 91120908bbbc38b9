#pragma once

// A push on CUDA. A lane takes one arc at a time, so that the lanes of a warp stay together.

#include "brink/engine/detail/crew_degree_scan.hpp"
#include "brink/engine/detail/frontier_rows.hpp"

namespace brink::detail {

/// Calls `visit(arc, message)` for this lane's arcs, and returns their number.
template <Partition partition, class K, class Spans, class Visit>
BRINK_CREW_FUNCTION std::uint64_t for_each_arc(const Crew& crew, const FrontierRows<K>& rows,
                                               Spans& spans, Visit visit) {
  std::uint64_t arcs = 0;
  if constexpr (partition == Partition::by_vertex) {
    constexpr unsigned step = tuning::lanes_per_short_row;
    spans.for_each_span(rows.count(), tuning::least_rows_per_span,
                        [&](std::uint32_t first, std::uint32_t end) {
                          const std::uint32_t i = first + crew.lane() / step;
                          if (i >= end) return;
                          const Row row = rows.row(i);
                          const std::uint64_t row_end = rows.csr().end(row);
                          std::uint64_t arc = rows.csr().begin(row) + crew.lane() % step;
                          const MessageOf<K> message = rows.message(i);
                          for (; arc < row_end; arc += step, ++arcs) visit(arc, message);
                        });
  } else {
    const std::uint32_t size = even_span_size(crew, rows.edges(), tuning::arcs_per_span);
    std::uint32_t i = 0;
    spans.for_each_span(rows.edges(), size, [&](std::uint64_t first, std::uint64_t end) {
      crew.for_each_in(first, end, [&](std::uint64_t edge) {
        i = rows.row_holding(edge, i);
        visit(rows.arc_of(edge, i), rows.message(i));
        ++arcs;
      });
    });
  }
  return arcs;
}

template <Partition partition, class K, class Spans, class Target>
BRINK_CREW_FUNCTION std::uint64_t expand_frontier(const Crew& crew, const FrontierRows<K>& rows,
                                                  Spans& spans, const Target& target) {
  return for_each_arc<partition>(crew, rows, spans,
                                 [&](std::uint64_t arc, const MessageOf<K>& message) {
                                   while (!target.try_arc(arc, message)) continue;
                                 });
}

/// Loads this warp's likely part of the next frontier while its size is still on the way. A
/// prefetch would stop at the L2 cache, and the assembler drops a load whose value has no use.
BRINK_CREW_FUNCTION void prefetch_frontier(const Crew& crew, IndexList<LocalIndex> list,
                                           std::uint32_t likely_size) {
  const std::uint32_t first = crew.group() * tuning::least_rows_per_span;
  if (first < likely_size && list[first] == no_index) __threadfence_block();
}

}  // namespace brink::detail
