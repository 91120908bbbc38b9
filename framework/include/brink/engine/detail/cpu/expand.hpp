#pragma once

// A push on a CPU. A thread takes a span of arcs, lists their targets, and only then works through
// them, so that its prefetches run on across the ends of rows.

#include <algorithm>
#include <cstring>
#include <span>
#include <utility>

#include "brink/engine/detail/crew_degree_scan.hpp"
#include "brink/engine/detail/frontier_rows.hpp"

namespace brink::detail {

/// Consecutive arcs of the `listed`th frontier row.
struct EdgeRange {
  std::uint32_t listed;
  std::uint64_t first;
  std::uint64_t end;
};

/// The targets of one span's arcs, each with the position of its sender.
struct TargetBatch {
  void add(std::uint32_t target, std::uint32_t sender) {
    targets[count] = target;
    senders[count++] = sender;
  }

  /// Copies whole groups of `column_slack`, so that a short row takes no branch on its length.
  void add(const CsrView& csr, const EdgeRange& range) {
    const std::size_t length = range.end - range.first;
    std::size_t copied = 0;
    do {
      std::memcpy(targets + count + copied, csr.columns + range.first + copied,
                  sizeof(*targets) * column_slack);
      std::fill_n(senders + count + copied, column_slack, range.listed);
      copied += column_slack;
    } while (copied < length);
    count += length;
  }

  std::size_t count = 0;
  std::uint32_t targets[tuning::arcs_per_span + column_slack];
  std::uint32_t senders[tuning::arcs_per_span + column_slack];
};

template <class K>
BRINK_CREW_FUNCTION void prefetch_rows_after(const FrontierRows<K>& rows, std::uint32_t i) {
  if (i + 2 * tuning::row_lookahead >= rows.count()) return;
  prefetch_to_read(rows.csr().offsets + rows.row(i + 2 * tuning::row_lookahead));
  prefetch_to_read(rows.csr().columns + rows.csr().begin(rows.row(i + tuning::row_lookahead)));
}

/// For a share so short that it would end before looking ahead could begin.
template <class K>
BRINK_CREW_FUNCTION void prefetch_first_rows(const FrontierRows<K>& rows, std::uint32_t first,
                                             std::uint32_t end) {
  const CsrView& csr = rows.csr();
  end = min(end, first + 2 * tuning::row_lookahead);
  for (auto i = first; i < end; ++i) prefetch_to_read(csr.offsets + rows.row(i));
  for (auto i = first; i < end; ++i) prefetch_to_read(csr.columns + csr.begin(rows.row(i)));
}

/// Calls `visit(range)` for the arcs of each of this thread's spans, and then `end_span()`. Returns
/// the number of arcs.
template <Partition partition, class K, class Spans, class Visit, class EndSpan>
BRINK_CREW_FUNCTION std::uint64_t for_each_edge_range(const Crew& crew, const FrontierRows<K>& rows,
                                                      Spans& spans, Visit visit, EndSpan end_span) {
  std::uint64_t arcs = 0;
  if constexpr (partition == Partition::by_vertex) {
    const std::uint32_t most = tuning::arcs_per_span / max(rows.longest_short_row(), 1U);
    const std::uint32_t size = even_span_size(crew, rows.count(), most);
    spans.for_each_span(rows.count(), size, [&](std::uint32_t first, std::uint32_t end) {
      if (rows.count() <= crew.groups() * (end - first + word_bits)) {
        prefetch_first_rows(rows, first, end);
      }
      for (std::uint32_t i = first; i < end; ++i) {
        prefetch_rows_after(rows, i);
        const EdgeRange range{i, rows.csr().begin(rows.row(i)), rows.csr().end(rows.row(i))};
        arcs += range.end - range.first;
        visit(range);
      }
      end_span();
    });
  } else {
    const std::uint32_t size = even_span_size(crew, rows.edges(), tuning::arcs_per_span);
    std::uint32_t i = 0;
    spans.for_each_span(rows.edges(), size, [&](std::uint64_t first, std::uint64_t end) {
      for (std::uint64_t edge = first; edge < end;) {
        i = rows.row_holding(edge, i);
        prefetch_rows_after(rows, i);
        const std::uint64_t length = min(end, rows.first_edge(i + 1)) - edge;
        const std::uint64_t arc = rows.arc_of(edge, i);
        visit(EdgeRange{i, arc, arc + length});
        edge += length;
      }
      arcs += end - first;
      end_span();
    });
  }
  return arcs;
}

template <Partition partition, class K, class Spans, class Target>
BRINK_CREW_FUNCTION std::uint64_t expand_frontier(const Crew& crew, const FrontierRows<K>& rows,
                                                  Spans& spans, const Target& target) {
  TargetBatch batch;
  EdgeRange ranges[tuning::arcs_per_span];
  std::size_t range_count = 0;
  const auto list_range = [&](const EdgeRange& range) {
    if constexpr (LooksAtEdges<K>) rows.csr().weights.prefetch(range.first);
    rows.prefetch_message(range.listed);
    batch.add(rows.csr(), ranges[range_count++] = range);
  };
  const auto take_arcs = [&] {
    std::size_t ahead = 0;
    const auto prefetch_next = [&] {
      target.prefetch(Column{ahead < batch.count ? batch.targets[ahead] : 0});
      ++ahead;
    };
    while (ahead < tuning::target_lookahead) prefetch_next();
    for (const EdgeRange& range : std::span(ranges, std::exchange(range_count, 0))) {
      const MessageOf<K> message = rows.message(range.listed);
      for (std::uint64_t arc = range.first; arc < range.end; ++arc) {
        prefetch_next();
        while (!target.try_arc(arc, message)) continue;
      }
    }
    batch.count = 0;
  };
  return for_each_edge_range<partition>(crew, rows, spans, list_range, take_arcs);
}

/// A thread's own prefetches start soon enough.
inline void prefetch_frontier(const Crew&, IndexList<LocalIndex>, std::uint32_t) {}

}  // namespace brink::detail
