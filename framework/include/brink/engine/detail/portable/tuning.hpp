#pragma once

#include <cstdint>

namespace brink::detail::tuning {

/// The most arcs that a group takes at a time. The pool of updates keeps this much room for each.
inline constexpr std::uint32_t arcs_per_span = 256;
/// The most bitmap words of rows that a group pulls at a time: as many rows as a span has arcs.
inline constexpr std::uint32_t words_per_span = 8;
/// What a pull costs however small the graph, in arcs tested. Its extra launches cost no more than
/// a push's scan.
inline constexpr float least_pull_cost = 0;
/// A step takes no less time for fewer arcs than this, so wider buckets are then free.
inline constexpr std::uint32_t least_arcs_per_step = 16384;
/// A frontier is never sorted, since that takes three more phases.
inline constexpr std::uint32_t sorted_frontier_share = 0;
/// Other groups run while one waits for memory, so a lane does not look ahead.
inline constexpr std::uint32_t receiver_lookahead = 0;
inline constexpr std::uint32_t source_lookahead = 0;

/// A few lanes share a short row of a push, so that its arcs are in flight together.
inline constexpr unsigned lanes_per_short_row = 4;
/// The short rows that 32 lanes then take at a time.
inline constexpr std::uint32_t least_rows_per_span = 32 / lanes_per_short_row;

// Relays and sweeps without barriers need all threads of a launch to run at once.
inline constexpr bool can_relay = false;
inline constexpr bool sweeps_need_barriers = true;

}  // namespace brink::detail::tuning
