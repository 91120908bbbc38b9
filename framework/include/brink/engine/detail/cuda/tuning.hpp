#pragma once

#include <cstdint>

namespace brink::detail::tuning {

/// The most arcs that a warp takes at a time. The pool of updates keeps this much room for each.
inline constexpr std::uint32_t arcs_per_span = 256;
/// The most bitmap words of rows that a warp pulls at a time: as many rows as a span has arcs.
inline constexpr std::uint32_t words_per_span = 8;
/// What a pull costs however small the graph, in arcs tested: its extra phases and barriers.
inline constexpr float least_pull_cost = 500'000;
/// A step takes no less time for fewer arcs than this, so wider buckets are then free.
inline constexpr std::uint32_t least_arcs_per_step = 16384;
/// A frontier is never sorted, since that takes three more phases.
inline constexpr std::uint32_t sorted_frontier_share = 0;
/// Other warps run while one waits for memory, so a lane does not look ahead.
inline constexpr std::uint32_t receiver_lookahead = 0;
inline constexpr std::uint32_t source_lookahead = 0;

/// A few lanes share a short row of a push, so that its arcs are in flight together.
inline constexpr unsigned lanes_per_short_row = 4;
/// The short rows that 32 lanes then take at a time.
inline constexpr std::uint32_t least_rows_per_span = 32 / lanes_per_short_row;

inline constexpr bool can_relay = true;
/// After so many hops the blocks share out their work again, which takes as long as ten more.
inline constexpr std::uint32_t most_relay_rounds = 64;
/// One thread lists a row's arcs while its block waits, so a longer row is left for a step.
inline constexpr std::uint32_t longest_relayed_row = 64;

inline constexpr bool sweeps_need_barriers = false;
/// A sweep works on so many levels at once, to have their rows in hand when their turn comes.
inline constexpr std::uint64_t levels_in_flight = 8;
/// But more waiting threads than this would slow the reads that others wait for.
inline constexpr std::uint64_t most_waiting_threads = 32768;

}  // namespace brink::detail::tuning
