#pragma once

// The Crew on CUDA: a group is a warp and a team is a block. Kokkos has no barrier across teams, so
// the launches are CUDA's own, on Kokkos's stream and shown to its tools.

#include <cooperative_groups.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <stdexcept>

#include "brink/primitives/atomics.hpp"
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

class Crew : public Atomics {
 public:
  static constexpr unsigned group_size = word_bits;
  static constexpr unsigned team_size = detail::block_threads;

  template <class T>
  struct Lanes {
    T value;
    BRINK_CREW_FUNCTION T& operator[](unsigned) { return value; }
  };

  static unsigned most_groups() { return most_teams() * groups_in_team; }

  BRINK_CREW_FUNCTION unsigned lane() const { return threadIdx.x % group_size; }
  /// Neighbouring groups are in different teams, so a small phase spreads over the whole card.
  BRINK_CREW_FUNCTION unsigned group() const {
    return threadIdx.x / group_size * gridDim.x + blockIdx.x;
  }
  BRINK_CREW_FUNCTION unsigned groups() const { return gridDim.x * groups_in_team; }
  BRINK_CREW_FUNCTION unsigned team() const { return blockIdx.x; }
  BRINK_CREW_FUNCTION unsigned teams() const { return gridDim.x; }
  BRINK_CREW_FUNCTION unsigned rank_in_team() const { return threadIdx.x; }

  BRINK_CREW_FUNCTION void barrier() const {
    if (gridDim.x == 1) return __syncthreads();
    cooperative_groups::this_grid().sync();
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_lane(SubGroupMask lanes, Visit visit) const {
    if (lanes.test(lane())) visit(lane());
  }

  template <class Vote>
  BRINK_CREW_FUNCTION SubGroupMask ballot(SubGroupMask voters, Vote vote) const {
    return word_mask(__ballot_sync(whole_warp, voters.test(lane()) && vote(lane())));
  }

  BRINK_CREW_FUNCTION void list_lanes(SubGroupMask lanes, std::uint32_t first,
                                      std::uint32_t* list) const {
    if (lanes.test(lane())) list[lanes.count_below(lane())] = first + lane();
  }

  BRINK_CREW_FUNCTION SubGroupMask converged() const { return word_mask(__activemask()); }

  template <class T>
  BRINK_CREW_FUNCTION T value_in_lane(const T& value, unsigned lane,
                                      SubGroupMask among = word_mask(whole_warp)) const {
    std::uint32_t words[divide_up(sizeof(T), 4)] = {};
    std::memcpy(words, &value, sizeof(T));
    for (std::uint32_t& word : words) word = __shfl_sync(word_of(among), word, lane);
    T result;
    std::memcpy(&result, words, sizeof(T));
    return result;
  }

  template <class T, class Operator>
  BRINK_CREW_FUNCTION T team_scan(T value, T& total, Operator combine) const {
    __shared__ T group_totals[groups_in_team];
    const unsigned group_in_team = threadIdx.x / group_size;
    value = group_scan(value, combine);
    __syncthreads();  // An earlier scan may still be reading.
    if (lane() == group_size - 1) group_totals[group_in_team] = value;
    __syncthreads();
    const T running = group_scan(group_totals[lane()], combine);
    total = value_in_lane(running, group_size - 1);
    return group_in_team == 0 ? value : combine(value_in_lane(running, group_in_team - 1), value);
  }

  BRINK_CREW_FUNCTION void sync_group() const { __syncwarp(); }

  /// A prefetch would stop at the shared cache, and the assembler drops a load that has no use.
  BRINK_CREW_FUNCTION void keep_near(const std::uint32_t* word) const {
    if (*word == ~0U) __threadfence_block();
  }

  BRINK_CREW_FUNCTION std::uint64_t nanoseconds() const {
    std::uint64_t now = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    return now;
  }

  template <class Phase, class... Arguments>
  static void launch(const Arguments&... arguments) {
    launch_resident<Phase>(std::uint64_t{most_teams()} * team_size, arguments...);
  }

  template <class Phase, class... Arguments>
  static void launch_resident(std::uint64_t width, const Arguments&... arguments) {
    const bool observed = Kokkos::Tools::profileLibraryLoaded();
    std::uint64_t event = 0;
    if (observed) Kokkos::Tools::beginParallelFor(Phase::label, 0, &event);
    const Crew crew;
    const void* addresses[] = {&crew, &arguments...};
    const auto teams = std::clamp<std::uint64_t>(divide_up(width, team_size), 1, most_teams());
    const cudaError_t status = cudaLaunchCooperativeKernel(
        reinterpret_cast<const void*>(&detail::run_crew<Phase, Arguments...>), teams, team_size,
        const_cast<void**>(addresses), 0, ExecutionSpace().cuda_stream());
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
    if (observed) Kokkos::Tools::endParallelFor(event);
  }

 private:
  static constexpr unsigned groups_in_team = team_size / group_size;
  static constexpr unsigned whole_warp = ~0U;
  static_assert(groups_in_team == group_size, "team_scan scans the groups' totals in one group");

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

}  // namespace brink
