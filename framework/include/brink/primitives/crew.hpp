#pragma once

// A Crew is all the threads of the execution space, running one phase together. A phase is a type
// with a `label` and a static `run(crew, arguments...)`, which `Crew::launch<Phase>` starts.
//
// The threads form groups. A group is one thread on a CPU, a warp on CUDA, and the vector lanes of
// a Kokkos thread, however many, in the portable back end. Every thread of a group runs the
// phase's code with variables of its own, and these calls share out the work:
//
//   group(), groups()               this group's place in the crew
//   once(work), broadcast(work)     one thread of the group does it; all get its result
//   for_each_lane(mask, visit)      calls visit(lane) for the set lanes of a 32-bit mask
//   ballot(mask, vote)              the mask of those set lanes for which vote(lane) is true
//   for_each_in(first, end, visit)  shares a range among the group
//   for_each_item(count, visit)     shares [0, count) among the whole crew
//   try_each_item(count, attempt)   the same, and repeats each attempt until it returns true
//   add_up(sum, value)              adds every thread's value
//
// Groups that can scan together form a team, which CrewScan uses. Where `Crew::has_barrier`, a
// phase started by `Crew::launch_persistent` may call `barrier()` to wait for the whole crew.

#include "brink/primitives/detail/backend.hpp"

#if defined(BRINK_BACKEND_CPU)
#include "brink/primitives/detail/cpu/crew.hpp"
#include "brink/primitives/detail/cpu/list_writer.hpp"
#else
#include "brink/primitives/detail/device/list_writer.hpp"  // With the device's Crew.
#endif

namespace brink {

template <class Vote>
BRINK_CREW_FUNCTION SubGroupMask group_ballot(const Crew& crew, SubGroupMask voters, Vote vote) {
  return crew.ballot(voters, vote);
}

namespace detail {

/// One thread of the whole crew does `work`.
template <class Work>
BRINK_CREW_FUNCTION void once_in_crew(const Crew& crew, Work work) {
  if (crew.group() == 0) crew.once(work);
}

/// Shares [0, count) out among the groups in spans of `size`, and calls `visit(first, end)`.
template <class Visit>
BRINK_CREW_FUNCTION void for_each_span(const Crew& crew, std::uint64_t count, std::uint64_t size,
                                       Visit visit) {
  for (auto first = size * crew.group(); first < count; first += size * crew.groups()) {
    visit(first, min(count, first + size));
  }
}

/// Shares the words [0, count) of a bitmap out among the groups.
template <class Visit>
BRINK_CREW_FUNCTION void for_each_word(const Crew& crew, std::uint32_t count, Visit visit) {
  constexpr std::uint32_t run = Crew::consecutive_words;
  for (std::uint32_t first = crew.group() * run; first < count; first += crew.groups() * run) {
    for (std::uint32_t word = first; word < min(first + run, count); ++word) visit(word);
  }
}

/// Calls `visit(word, bits(word))` as `for_each_word` would, but only where `bits` gives any. A
/// group tests many words at once.
template <class Bits, class Visit>
BRINK_CREW_FUNCTION void for_each_set_word(const Crew& crew, std::uint32_t count, Bits bits,
                                           Visit visit) {
  const std::uint32_t run = crew.words_per_span(count, word_bits);
  for_each_span(crew, count, run, [&](std::uint32_t first, std::uint32_t end) {
    SubGroupMask set = group_ballot(crew, first_lanes(end - first),
                                    [&](unsigned lane) { return bits(first + lane).any(); });
    for (; set.any(); set.reset_low()) {
      const std::uint32_t word = first + set.find_low();
      visit(word, bits(word));
    }
  });
}

}  // namespace detail
}  // namespace brink
