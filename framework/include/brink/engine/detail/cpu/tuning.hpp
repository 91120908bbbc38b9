#pragma once

#include <cstdint>

namespace brink::detail::tuning {

/// The most arcs that a thread takes at a time. Their targets and senders fit its L1 cache.
inline constexpr std::uint32_t arcs_per_span = 1024;
/// The fewest short rows that a thread takes at a time: `even_span_size` gives no less.
inline constexpr std::uint32_t least_rows_per_span = 32;
/// The bitmap words of rows that a thread pulls at a time: one cache line of them.
inline constexpr std::uint32_t words_per_span = 16;
/// What a pull costs however small the graph, in arcs tested. A loop starts at no cost.
inline constexpr float least_pull_cost = 0;
/// Every arc costs a CPU time, so small steps are no reason for wider buckets.
inline constexpr std::uint32_t least_arcs_per_step = 0;
/// A frontier with one in so many vertices is sorted for a push. Then a page holds several rows.
inline constexpr std::uint32_t sorted_frontier_share = 128;

// How far ahead to prefetch. Each is about one trip to memory, in iterations of its loop.

/// Frontier rows, for their columns. Their offsets are fetched twice as far ahead.
inline constexpr std::uint32_t row_lookahead = 48;
/// Arcs of a push, for their targets' combined messages.
inline constexpr std::uint32_t target_lookahead = 32;
/// Arcs of a pull, for their sources' messages.
inline constexpr std::uint32_t source_lookahead = 48;
/// Vertices about to receive, for their values.
inline constexpr std::uint32_t receiver_lookahead = 24;
/// A pull prefetches a word's vertex values only if more of its vertices than this were found.
inline constexpr unsigned most_unprefetched_receivers = 4;
/// So many vertices' values are likely to share a cache line.
inline constexpr unsigned values_per_cache_line = 8;

/// Its workers run ahead instead.
inline constexpr bool can_relay = false;
/// Waiting for single neighbours would take one more cache miss an arc.
inline constexpr bool sweeps_need_barriers = true;

}  // namespace brink::detail::tuning
