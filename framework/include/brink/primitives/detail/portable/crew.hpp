#pragma once

// The Crew in plain Kokkos: a group is one thread of a team, with its vector lanes. The 32 lanes of
// a mask are a ThreadVectorRange, so any number of hardware lanes can take them.

#include <cstdint>

#include "brink/primitives/bitmap.hpp"

#define BRINK_CREW_FUNCTION KOKKOS_FORCEINLINE_FUNCTION
#define BRINK_CREW_PHASE KOKKOS_FORCEINLINE_FUNCTION

namespace brink {

namespace detail {

/// A tuple that device code can unpack.
template <class First, class... Rest>
struct ArgumentPack {
  ArgumentPack(const First& first, const Rest&... rest) : first(first), rest(rest...) {}

  template <class Phase, class... Earlier>
  BRINK_CREW_FUNCTION void run(const Earlier&... earlier) const {
    rest.template run<Phase>(earlier..., first);
  }

  First first;
  ArgumentPack<Rest...> rest;
};

template <class Last>
struct ArgumentPack<Last> {
  ArgumentPack(const Last& last) : last(last) {}

  template <class Phase, class... Earlier>
  BRINK_CREW_FUNCTION void run(const Earlier&... earlier) const {
    Phase::run(earlier..., last);
  }

  Last last;
};

template <class Phase, class... Arguments>
struct PhaseFunctor;

}  // namespace detail

class Crew : public detail::Atomics {
 public:
  using Teams = Kokkos::TeamPolicy<ExecutionSpace>;

  /// Kokkos has no barrier across teams.
  static constexpr bool has_barrier = false;
  /// Kokkos scans only sums, so for CrewScan a group is a team of one.
  static constexpr unsigned team_size = 1;
  static constexpr std::uint32_t consecutive_words = 1;

  KOKKOS_FUNCTION Crew(const Atomics& atomics, const Teams::member_type& member)
      : Atomics(atomics), member_(member) {}

  /// Enough to fill a GPU, and several even on one core, so that tests meet more than one.
  static unsigned most_groups() {
    return groups_per_block *
           detail::divide_up(detail::concurrency(), groups_per_block * detail::word_bits);
  }

  BRINK_CREW_FUNCTION unsigned group() const {
    return member_.team_rank() * member_.league_size() + member_.league_rank();
  }
  BRINK_CREW_FUNCTION unsigned groups() const {
    return member_.league_size() * member_.team_size();
  }
  BRINK_CREW_FUNCTION unsigned team() const { return group(); }
  BRINK_CREW_FUNCTION unsigned teams() const { return groups(); }

  /// At most `most`, and so few that each group gets about four spans, which evens out their work.
  BRINK_CREW_FUNCTION std::uint32_t words_per_span(std::uint32_t words, std::uint32_t most) const {
    return detail::min(words / (4 * groups()) + 1, most);
  }

  template <class Work>
  BRINK_CREW_FUNCTION void once(Work work) const {
    Kokkos::single(Kokkos::PerThread(member_), work);
  }
  template <class Work>
  BRINK_CREW_FUNCTION auto broadcast(Work work) const {
    using Result = decltype(work());
    Result result{};
    Kokkos::single(Kokkos::PerThread(member_), [&](Result& value) { value = work(); }, result);
    return result;
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_lane(SubGroupMask lanes, Visit visit) const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member_, +detail::word_bits),
                         [&](unsigned lane) {
                           if (lanes.test(lane)) visit(lane);
                         });
  }

  /// `value(lane)` combined over the 32 lanes, for all of the group. See `detail::Reducer`.
  template <class Monoid, class Value>
  BRINK_CREW_FUNCTION auto reduce_lanes(Value value) const {
    using T = decltype(Monoid::identity());
    T result = Monoid::identity();
    Kokkos::parallel_reduce(
        Kokkos::ThreadVectorRange(member_, +detail::word_bits),
        [&](unsigned lane, T& partial) { partial = Monoid::combine(partial, value(lane)); },
        detail::Reducer<Monoid, T, MemorySpace>{&result});
    return result;
  }

  template <class Vote>
  BRINK_CREW_FUNCTION SubGroupMask ballot(SubGroupMask voters, Vote vote) const {
    if (voters.none()) return voters;
    return detail::word_mask(reduce_lanes<Union<std::uint32_t>>(
        [&](unsigned lane) { return std::uint32_t{voters.test(lane) && vote(lane)} << lane; }));
  }

  /// Two ballots for the price of one: `votes(lane)` returns a pair of bools.
  template <class Votes>
  BRINK_CREW_FUNCTION Kokkos::pair<SubGroupMask, SubGroupMask> ballot_pair(SubGroupMask voters,
                                                                           Votes votes) const {
    const std::uint64_t bits = reduce_lanes<Union<std::uint64_t>>([&](unsigned lane) {
      if (!voters.test(lane)) return std::uint64_t{0};
      const Kokkos::pair<bool, bool> both = votes(lane);
      return (std::uint64_t{both.first} | std::uint64_t{both.second} << detail::word_bits) << lane;
    });
    return {detail::word_mask(bits), detail::word_mask(bits >> detail::word_bits)};
  }

  /// Repeats `attempt(lane)` for the set lanes until it returns true. The lanes meet between
  /// attempts, so one that failed to take a lock cannot keep its holder from running.
  template <class Attempt>
  BRINK_CREW_FUNCTION void try_each_lane(SubGroupMask lanes, Attempt attempt) const {
    while (lanes.any()) lanes = ballot(lanes, [&](unsigned lane) { return !attempt(lane); });
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_in(std::uint64_t first, std::uint64_t end, Visit visit) const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member_, static_cast<unsigned>(end - first)),
                         [&](unsigned i) { visit(first + i); });
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_item(std::uint64_t count, Visit visit) const {
    for_each_word_of_items(count, [&](std::uint64_t first, SubGroupMask lanes) {
      for_each_lane(lanes, [&](unsigned lane) { visit(first + lane); });
    });
  }

  template <class Attempt>
  BRINK_CREW_FUNCTION void try_each_item(std::uint64_t count, Attempt attempt) const {
    for_each_word_of_items(count, [&](std::uint64_t first, SubGroupMask lanes) {
      try_each_lane(lanes, [&](unsigned lane) { return attempt(first + lane); });
    });
  }

  /// The next value of a counter that only this group uses.
  BRINK_CREW_FUNCTION std::uint32_t next_in_group(std::uint32_t* counter) const {
    return fetch_add(counter, 1);
  }

  /// Likewise for any group's. GPU compilers merge the additions of lanes that come together.
  BRINK_CREW_FUNCTION std::uint32_t next_in_crew(std::uint64_t* counter) const {
    return fetch_add(counter, 1);
  }

  BRINK_CREW_FUNCTION void add_up(std::uint64_t* sum, std::uint64_t value) const {
    if (value != 0) fetch_add(sum, value);
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_in_team(Visit visit) const {
    once([&] { visit(0U); });
  }
  template <class T, class Operator>
  BRINK_CREW_FUNCTION T team_scan(T value, T& total, Operator) const {
    return total = value;
  }

  template <class Phase, class... Arguments>
  static void launch(const Arguments&... arguments) {
    using Body = detail::PhaseFunctor<Phase, Arguments...>;
    const Body body{{}, {arguments...}};
    static const int lanes = detail::min<int>(Teams::vector_length_max(), detail::word_bits);
    static const int threads = [&] {
      const int most = Teams(1, 1, lanes).team_size_max(body, Kokkos::ParallelForTag());
      // A host's team would be several cores that wait for each other to no purpose.
      const bool on_host = std::is_same_v<ExecutionSpace, Kokkos::DefaultHostExecutionSpace>;
      return on_host || most < int{groups_per_block} ? 1 : int{groups_per_block};
    }();
    // Without the hint, CUDA and HIP pass a body this large through constant memory, and wait.
    Kokkos::parallel_for(
        Phase::label,
        Kokkos::Experimental::require(Teams(most_groups() / threads, threads, lanes),
                                      Kokkos::Experimental::WorkItemProperty::HintLightWeight),
        body);
  }

 private:
  /// A GPU keeps only so many blocks on a multiprocessor, too few to fill it with one group each.
  static constexpr unsigned groups_per_block = 4;

  template <class T>
  struct Union {
    KOKKOS_FUNCTION static T identity() { return 0; }
    KOKKOS_FUNCTION static T combine(T a, T b) { return a | b; }
  };

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_word_of_items(std::uint64_t count, Visit visit) const {
    constexpr std::uint64_t width = detail::word_bits;
    for (std::uint64_t first = width * group(); first < count; first += width * groups()) {
      visit(first, detail::first_lanes(detail::min(count - first, +width)));
    }
  }

  const Teams::member_type& member_;
};

namespace detail {

template <class Phase, class... Arguments>
struct PhaseFunctor {
  Atomics atomics;
  ArgumentPack<Arguments...> arguments;

  KOKKOS_FUNCTION void operator()(const Crew::Teams::member_type& member) const {
    arguments.template run<Phase>(Crew(atomics, member));
  }
};

/// A device reads a launch's arguments from constant memory, and needs no copy.
template <class T>
using ThreadCopy = const T&;

}  // namespace detail
}  // namespace brink
