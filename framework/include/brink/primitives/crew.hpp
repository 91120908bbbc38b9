#pragma once

// A Crew is all the threads of the execution space, running one phase together. A phase is a type
// with a `label` and a static `run(crew, arguments...)`. It is written once, for groups that work
// through the 32 lanes of a mask: a warp does so at once, a CPU thread in a loop.
//
//   lane(), group(), groups()     this thread's place in its group, and the group's in the crew
//   team(), teams()               the same for teams, whose threads can scan together
//   for_each_lane(mask, visit)    calls visit(lane) for the set lanes
//   ballot(mask, vote)            the mask of those set lanes for which vote(lane) is true
//   converged()                   the threads of the group that are at this call together
//   value_in_lane(value, lane)    that lane's value
//   team_scan(value, total, op)   an inclusive scan over the team
//   keep_near(word)               starts to bring a word into the nearest cache
//   barrier()                     waits for the whole crew, in a phase from `launch_resident`

#include <Kokkos_Macros.hpp>

#ifdef KOKKOS_ENABLE_CUDA
#include "brink/primitives/detail/crew_cuda.hpp"
#else
#include "brink/primitives/detail/crew_host.hpp"
#endif

namespace brink {

template <class Vote>
BRINK_CREW_FUNCTION SubGroupMask group_ballot(const Crew& crew, SubGroupMask voters, Vote vote) {
  return crew.ballot(voters, vote);
}

BRINK_CREW_FUNCTION bool leads(const Crew& crew) { return crew.group() == 0 && crew.lane() == 0; }

/// Shares [0, count) out among the threads: a run each on a host, interleaved on a device.
template <class Visit>
BRINK_CREW_FUNCTION void for_each_item(const Crew& crew, std::uint64_t count, Visit visit) {
  if constexpr (Crew::group_size == 1) {
    const std::uint64_t share = divide_up(count, crew.groups());
    const std::uint64_t end = lesser(count, share * (crew.group() + 1));
    for (std::uint64_t i = share * crew.group(); i < end; ++i) visit(i);
  } else {
    const std::uint64_t threads = crew.groups() * Crew::group_size;
    for (std::uint64_t i = crew.group() * Crew::group_size + crew.lane(); i < count; i += threads) {
      visit(i);
    }
  }
}

/// Shares [0, count) out among the groups in spans of `size`, and calls `visit(first, end)`.
template <class Visit>
BRINK_CREW_FUNCTION void for_each_span(const Crew& crew, std::uint64_t count, std::uint64_t size,
                                       Visit visit) {
  for (auto first = size * crew.group(); first < count; first += size * crew.groups()) {
    visit(first, lesser(count, first + size));
  }
}

/// Shares the words [0, count) out among the groups. All of a group's threads make each call.
template <class Visit>
BRINK_CREW_FUNCTION void for_each_word(const Crew& crew, std::uint32_t count, Visit visit) {
  constexpr std::uint32_t run = Crew::group_size == 1 ? 64 : 1;
  for (std::uint32_t first = crew.group() * run; first < count; first += crew.groups() * run) {
    for (std::uint32_t word = first; word < lesser(first + run, count); ++word) visit(word);
  }
}

/// How many of `count` words a group takes at a time: `most`, or on a device fewer if the groups
/// would otherwise have too few turns to even out.
BRINK_CREW_FUNCTION std::uint32_t words_a_turn(const Crew& crew, std::uint32_t count,
                                               std::uint32_t most) {
  if constexpr (Crew::group_size == 1) return most;
  return lesser(count / (4 * crew.groups()) + 1, most);
}

/// Calls `visit(word, bits(word))` as `for_each_word` would, but only where `bits` gives any. A
/// warp looks at many words at once.
template <class Bits, class Visit>
BRINK_CREW_FUNCTION void for_each_set_word(const Crew& crew, std::uint32_t count, Bits bits,
                                           Visit visit) {
  const std::uint32_t run = words_a_turn(crew, count, word_bits);
  for_each_span(crew, count, run, [&](std::uint32_t first, std::uint32_t end) {
    Crew::Lanes<std::uint32_t> words;
    SubGroupMask set = group_ballot(crew, first_lanes(end - first), [&](unsigned lane) {
      return (words[lane] = word_of(bits(first + lane))) != 0;
    });
    for (; set.any(); set.reset_low()) {
      const unsigned lane = set.find_low();
      visit(first + lane, word_mask(crew.value_in_lane(words[lane], lane)));
    }
  });
}

/// Adds every thread's `value` to `*sum`. All threads call it.
BRINK_CREW_FUNCTION void add_up(const Crew& crew, std::uint64_t* sum, std::uint64_t value) {
  std::uint64_t total = 0;
  crew.team_scan(value, total, [](std::uint64_t a, std::uint64_t b) { return a + b; });
  if (crew.rank_in_team() == 0 && total != 0) crew.fetch_add(sum, total);
}

}  // namespace brink
