#pragma once

// The Crew on CUDA: a group is a warp and a team is a block. Kokkos has no barrier across teams, so
// the launches are CUDA's own, on Kokkos's stream and shown to its tools.

#include <cooperative_groups.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "brink/primitives/bitmap.hpp"

#define BRINK_CREW_FUNCTION __device__ __forceinline__
#define BRINK_CREW_PHASE __device__ __forceinline__

namespace brink {

class Crew;

namespace detail {

inline constexpr unsigned block_threads = 1024;

template <class Phase, class... Arguments>
__global__ __launch_bounds__(block_threads) void run_crew(const __grid_constant__ Crew crew,
                                                          const __grid_constant__ Arguments... all);

}  // namespace detail

class Crew : public detail::Atomics {
 public:
  static constexpr bool has_barrier = true;
  static constexpr unsigned group_size = detail::word_bits;
  static constexpr unsigned team_size = detail::block_threads;
  static constexpr std::uint32_t consecutive_words = 1;

  static unsigned most_groups() { return most_teams() * groups_per_team; }

  BRINK_CREW_FUNCTION unsigned lane() const { return threadIdx.x % group_size; }
  /// Neighbouring groups are in different teams, so a small phase spreads over the whole card.
  BRINK_CREW_FUNCTION unsigned group() const {
    return threadIdx.x / group_size * gridDim.x + blockIdx.x;
  }
  BRINK_CREW_FUNCTION unsigned groups() const { return gridDim.x * groups_per_team; }
  BRINK_CREW_FUNCTION unsigned team() const { return blockIdx.x; }
  BRINK_CREW_FUNCTION unsigned teams() const { return gridDim.x; }

  /// At most `most`, and so few that each group gets about four spans, which evens out their work.
  BRINK_CREW_FUNCTION std::uint32_t words_per_span(std::uint32_t words, std::uint32_t most) const {
    return detail::min(words / (4 * groups()) + 1, most);
  }

  template <class Work>
  BRINK_CREW_FUNCTION void once(Work work) const {
    if (lane() == 0) work();
  }
  /// `work` sees what the group's other lanes have written.
  template <class Work>
  BRINK_CREW_FUNCTION auto broadcast(Work work) const {
    decltype(work()) result{};
    __syncwarp();
    if (lane() == 0) result = work();
    return value_in_lane(result, 0);
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_lane(SubGroupMask lanes, Visit visit) const {
    if (lanes.test(lane())) visit(lane());
  }

  /// `value(lane)` combined over the 32 lanes, for all of the group. See `detail::Reducer`.
  template <class Monoid, class Value>
  BRINK_CREW_FUNCTION auto reduce_lanes(Value value) const {
    auto result = value(lane());
    for (unsigned distance = 1; distance < group_size; distance *= 2) {
      result = Monoid::combine(result, value_in_lane(result, lane() ^ distance));
    }
    return result;
  }

  template <class Vote>
  BRINK_CREW_FUNCTION SubGroupMask ballot(SubGroupMask voters, Vote vote) const {
    return detail::word_mask(__ballot_sync(whole_warp, voters.test(lane()) && vote(lane())));
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_in(std::uint64_t first, std::uint64_t end, Visit visit) const {
    for (std::uint64_t i = first + lane(); i < end; i += group_size) visit(i);
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_item(std::uint64_t count, Visit visit) const {
    const std::uint64_t threads = groups() * group_size;
    for (std::uint64_t i = group() * group_size + lane(); i < count; i += threads) visit(i);
  }

  /// Since Volta, a lane that spins does not keep the others of its warp from running.
  template <class Attempt>
  BRINK_CREW_FUNCTION void try_each_item(std::uint64_t count, Attempt attempt) const {
    for_each_item(count, [&](std::uint64_t i) {
      while (!attempt(i)) continue;
    });
  }

  /// The next value of a counter that only this group uses.
  BRINK_CREW_FUNCTION std::uint32_t next_in_group(std::uint32_t* counter) const {
    return fetch_add(counter, 1);
  }

  /// Likewise for any group's. The lanes that come together make one atomic addition.
  BRINK_CREW_FUNCTION std::uint32_t next_in_crew(std::uint64_t* counter) const {
    const SubGroupMask together = detail::word_mask(__activemask());
    const unsigned first = together.find_low();
    std::uint32_t start = 0;
    if (lane() == first) start = fetch_add(counter, together.count());
    return value_in_lane(start, first, together) + together.count_below(lane());
  }

  BRINK_CREW_FUNCTION void add_up(std::uint64_t* sum, std::uint64_t value) const {
    std::uint64_t total = 0;
    team_scan(value, total, [](std::uint64_t a, std::uint64_t b) { return a + b; });
    if (threadIdx.x == 0 && total != 0) fetch_add(sum, total);
  }

  template <class T>
  BRINK_CREW_FUNCTION T value_in_lane(const T& value, unsigned lane,
                                      SubGroupMask among = detail::all_lanes()) const {
    std::uint32_t words[detail::divide_up(sizeof(T), 4)] = {};
    std::memcpy(words, &value, sizeof(T));
    for (std::uint32_t& word : words) word = __shfl_sync(detail::word_of(among), word, lane);
    T result;
    std::memcpy(&result, words, sizeof(T));
    return result;
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_in_team(Visit visit) const {
    visit(threadIdx.x);
  }

  /// An inclusive scan over the team's threads.
  template <class T, class Operator>
  BRINK_CREW_FUNCTION T team_scan(T value, T& total, Operator combine) const {
    __shared__ T group_totals[groups_per_team];
    const unsigned group_in_team = threadIdx.x / group_size;
    value = group_scan(value, combine);
    __syncthreads();  // An earlier scan may still be reading.
    if (lane() == group_size - 1) group_totals[group_in_team] = value;
    __syncthreads();
    const T running = group_scan(group_totals[lane()], combine);
    total = value_in_lane(running, group_size - 1);
    return group_in_team == 0 ? value : combine(value_in_lane(running, group_in_team - 1), value);
  }

  BRINK_CREW_FUNCTION void barrier() const {
    if (gridDim.x == 1) return __syncthreads();
    cooperative_groups::this_grid().sync();
  }

  BRINK_CREW_FUNCTION std::uint64_t nanoseconds() const {
    std::uint64_t now = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
  }

  template <class Phase, class... Arguments>
  static void launch(const Arguments&... arguments) {
    launch_persistent<Phase>(std::uint64_t{most_teams()} * team_size, arguments...);
  }

  /// Launches a phase that calls `barrier`, on enough threads for `width` items at a time.
  template <class Phase, class... Arguments>
  static void launch_persistent(std::uint64_t width, const Arguments&... arguments) {
    const bool observed = Kokkos::Tools::profileLibraryLoaded();
    std::uint64_t event = 0;
    if (observed) Kokkos::Tools::beginParallelFor(Phase::label, 0, &event);
    const Crew crew;
    const void* addresses[] = {&crew, &arguments...};
    const auto teams =
        std::clamp<std::uint64_t>(detail::divide_up(width, team_size), 1, most_teams());
    const cudaError_t status = cudaLaunchCooperativeKernel(
        reinterpret_cast<const void*>(&detail::run_crew<Phase, Arguments...>), teams, team_size,
        const_cast<void**>(addresses), 0, ExecutionSpace().cuda_stream());
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
    if (observed) Kokkos::Tools::endParallelFor(event);
  }

 private:
  static constexpr unsigned groups_per_team = team_size / group_size;
  static constexpr unsigned whole_warp = ~0U;
  static_assert(groups_per_team == group_size, "team_scan scans the groups' totals in one group");

  static unsigned most_teams() { return ExecutionSpace().cuda_device_prop().multiProcessorCount; }

  template <class T, class Operator>
  BRINK_CREW_FUNCTION T group_scan(T value, Operator combine) const {
    for (unsigned distance = 1; distance < group_size; distance *= 2) {
      const T earlier = __shfl_up_sync(whole_warp, value, distance);
      if (lane() >= distance) value = combine(earlier, value);
    }
    return value;
  }
};

template <class Phase, class... Arguments>
__global__ __launch_bounds__(detail::block_threads) void detail::run_crew(
    const __grid_constant__ Crew crew, const __grid_constant__ Arguments... all) {
  Phase::run(crew, all...);
}

namespace detail {

/// A device reads a launch's arguments from constant memory, and needs no copy.
template <class T>
using ThreadCopy = const T&;

}  // namespace detail
}  // namespace brink
