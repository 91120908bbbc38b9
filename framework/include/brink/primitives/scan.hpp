#pragma once

#include <cstdint>
#include <string>

#include "brink/primitives/crew.hpp"
#include "brink/primitives/detail/array.hpp"

namespace brink {

namespace detail {

template <class Length>
struct ScanOffsets {
  std::uint64_t* offsets;
  std::uint64_t count;
  Length length;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint64_t& sum, bool final) const {
    const std::uint64_t own = i < count ? length(i) : 0;
    if (final) offsets[i] = sum;
    sum += own;
  }
};

}  // namespace detail

/// Sets `offsets[i]` to the sum of `length(j)` for j < i, for i up to and including `count`, and
/// returns the whole sum. `length(i)` may read `offsets[i]`.
template <class Length>
std::uint64_t scan_offsets(const std::string& label, std::uint64_t* offsets, std::uint64_t count,
                           const Length& length) {
  std::uint64_t total = 0;
  Kokkos::parallel_scan(label, detail::IndexRange(0, count + 1),
                        detail::ScanOffsets<Length>{offsets, count, length}, total);
  return total;
}

/// The same scan inside a crew, for a count that only the device knows, and any associative
/// operator on numbers. Run `scan_slices` and then, if `needs_adjusting`, `adjust_slices` after a
/// barrier or in another launch.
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
    detail::once_in_crew(crew, [&] { results[0] = identity; });
    const TeamSlice slice = slice_of(crew);
    crew.for_each_in_team([&](unsigned thread) {
      T carry = identity;
      for (std::uint64_t first = slice.begin; first < slice.end; first += Crew::team_size) {
        const std::uint64_t i = first + thread;
        T total = identity;
        const T running = crew.team_scan(i < slice.end ? element(i) : identity, total, combine);
        if (i < slice.end) results[i + 1] = combine(carry, running);
        carry = combine(carry, total);
      }
      if (thread == 0) slice_totals[crew.team()] = carry;
    });
  }

  BRINK_CREW_FUNCTION void adjust_slices(const Crew& crew) const {
    const TeamSlice slice = slice_of(crew);
    if (crew.team() == 0 || slice.begin >= slice.end) return;
    crew.for_each_in_team([&](unsigned thread) {
      T before = identity;
      for (unsigned first = 0; first < crew.team(); first += Crew::team_size) {
        const unsigned team = first + thread;
        T total = identity;
        crew.team_scan(team < crew.team() ? slice_totals[team] : identity, total, combine);
        before = combine(before, total);
      }
      for (std::uint64_t i = slice.begin + thread; i < slice.end; i += Crew::team_size) {
        results[i + 1] = combine(before, results[i + 1]);
      }
    });
  }

 private:
  /// One team scans this many alone, which saves the second pass.
  static constexpr std::uint64_t least_slice = 1024;

  struct TeamSlice {
    std::uint64_t begin;
    std::uint64_t end;
  };

  BRINK_CREW_FUNCTION TeamSlice slice_of(const Crew& crew) const {
    const std::uint64_t size = detail::max(detail::divide_up(count, crew.teams()), +least_slice);
    return {size * crew.team(), detail::min(count, size * (crew.team() + 1))};
  }
};

}  // namespace brink
