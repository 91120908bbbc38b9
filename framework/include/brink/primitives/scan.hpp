#pragma once

#include <cstdint>
#include <string>

#include "brink/primitives/crew.hpp"

namespace brink {

/// Sets `offsets[i]` to the sum of `length(j)` for j < i, for i up to and including `count`, and
/// returns the whole sum. `length(i)` may read `offsets[i]`.
template <class Length>
static std::uint64_t scan_offsets(const std::string& label, std::uint64_t* offsets,
                                  std::uint64_t count, const Length& length) {
  Kokkos::parallel_scan(
      label, IndexRange(0, count + 1),
      KOKKOS_LAMBDA(std::uint64_t i, std::uint64_t & sum, bool final) {
        const std::uint64_t own = i < count ? length(i) : 0;
        if (final) offsets[i] = sum;
        sum += own;
      });
  return value_on_host(offsets + count);
}

/// The same scan inside a crew, for a count that only the device knows, and any associative
/// operator on numbers. Run `scan_slices`, a barrier and, if `needs_adjusting`, `adjust_slices`.
template <class T, class Operator>
struct CrewScan {
  T* results;       ///< `count + 1` of them.
  T* slice_totals;  ///< One a team.
  std::uint64_t count;
  T identity;
  Operator combine;

  KOKKOS_FUNCTION static bool needs_adjusting(std::uint64_t count) { return count > least_slice; }

  template <class Element>
  BRINK_CREW_FUNCTION void scan_slices(const Crew& crew, Element element) const {
    if (leads(crew)) results[0] = identity;
    const Slice slice = slice_of(crew);
    T carry = identity;
    for (std::uint64_t first = slice.begin; first < slice.end; first += Crew::team_size) {
      const std::uint64_t i = first + crew.rank_in_team();
      T total = identity;
      const T running = crew.team_scan(i < slice.end ? element(i) : identity, total, combine);
      if (i < slice.end) results[i + 1] = combine(carry, running);
      carry = combine(carry, total);
    }
    if (crew.rank_in_team() == 0) slice_totals[crew.team()] = carry;
  }

  BRINK_CREW_FUNCTION void adjust_slices(const Crew& crew) const {
    const Slice slice = slice_of(crew);
    if (crew.team() == 0 || slice.begin >= slice.end) return;
    T before = identity;
    for (unsigned first = 0; first < crew.team(); first += Crew::team_size) {
      const unsigned team = first + crew.rank_in_team();
      T total = identity;
      crew.team_scan(team < crew.team() ? slice_totals[team] : identity, total, combine);
      before = combine(before, total);
    }
    for (std::uint64_t i = slice.begin + crew.rank_in_team(); i < slice.end; i += Crew::team_size) {
      results[i + 1] = combine(before, results[i + 1]);
    }
  }

 private:
  static constexpr std::uint64_t least_slice = 1024;

  struct Slice {
    std::uint64_t begin;
    std::uint64_t end;
  };

  BRINK_CREW_FUNCTION Slice slice_of(const Crew& crew) const {
    const std::uint64_t size = greater(divide_up(count, crew.teams()), +least_slice);
    return {size * crew.team(), lesser(count, size * (crew.team() + 1))};
  }
};

}  // namespace brink
