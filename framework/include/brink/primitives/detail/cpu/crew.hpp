#pragma once

// The Crew on a CPU: each thread is a group and a team, and walks the lanes of a mask in a loop.

#include <atomic>
#include <chrono>
#include <cstdint>
#include <vector>

#include "brink/primitives/bitmap.hpp"
#include "brink/primitives/detail/spin.hpp"

#define BRINK_CREW_FUNCTION inline __attribute__((always_inline))
#define BRINK_CREW_PHASE __attribute__((flatten))

namespace brink {

class Crew : public detail::Atomics {
 public:
  static constexpr bool has_barrier = true;
  static constexpr unsigned team_size = 1;
  /// Four cache lines of a bitmap, so that threads seldom share one.
  static constexpr std::uint32_t consecutive_words = 64;

  static unsigned most_groups() { return detail::concurrency(); }

  unsigned group() const { return rank_; }
  unsigned groups() const { return size_; }
  unsigned team() const { return rank_; }
  unsigned teams() const { return size_; }

  std::uint32_t words_per_span(std::uint32_t /*words*/, std::uint32_t most) const { return most; }

  template <class Work>
  BRINK_CREW_FUNCTION void once(Work work) const {
    work();
  }
  template <class Work>
  BRINK_CREW_FUNCTION auto broadcast(Work work) const {
    return work();
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_lane(SubGroupMask lanes, Visit visit) const {
    if (lanes.all()) {
      for (unsigned lane = 0; lane < detail::word_bits; ++lane) visit(lane);
    } else {
      for (; lanes.any(); lanes.reset_low()) visit(lanes.find_low());
    }
  }

  template <class Vote>
  BRINK_CREW_FUNCTION SubGroupMask ballot(SubGroupMask voters, Vote vote) const {
    std::uint32_t refusals = 0;
    for_each_lane(voters, [&](unsigned lane) { refusals |= std::uint32_t{!vote(lane)} << lane; });
    return voters & ~detail::word_mask(refusals);
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_in(std::uint64_t first, std::uint64_t end, Visit visit) const {
    for (std::uint64_t i = first; i < end; ++i) visit(i);
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_item(std::uint64_t count, Visit visit) const {
    const std::uint64_t share = detail::divide_up(count, size_);
    for_each_in(share * rank_, detail::min(count, share * (rank_ + 1)), visit);
  }

  template <class Attempt>
  BRINK_CREW_FUNCTION void try_each_item(std::uint64_t count, Attempt attempt) const {
    for_each_item(count, [&](std::uint64_t i) {
      while (!attempt(i)) continue;
    });
  }

  /// The next value of a counter that only this group uses.
  std::uint32_t next_in_group(std::uint32_t* counter) const { return (*counter)++; }

  void add_up(std::uint64_t* sum, std::uint64_t value) const {
    if (value != 0) fetch_add(sum, value);
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_in_team(Visit visit) const {
    visit(0U);
  }
  template <class T, class Operator>
  T team_scan(T value, T& total, Operator) const {
    return total = value;
  }

  /// Kokkos's own barrier soon sleeps, and waking takes longer than most steps.
  void barrier() const {
    if (size_ == 1) return;
    const std::uint64_t own = arrivals_[rank_].count.load(std::memory_order_relaxed) + 1;
    arrivals_[rank_].count.store(own, std::memory_order_release);
    const auto all_arrived = [&] {
      bool all = true;
      for (unsigned i = 0; i < size_; ++i) {
        all &= arrivals_[i].count.load(std::memory_order_acquire) >= own;
      }
      return all;
    };
    detail::spin_until(all_arrived, [] {});
  }

  std::uint64_t nanoseconds() const {
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
  }

  template <class Phase, class... Arguments>
  static void launch(const Arguments&... arguments) {
    const Crew alone;
    if (!alone.contended() && !Kokkos::Tools::profileLibraryLoaded()) {
      // A launch costs more than a small step, and here nobody would see it.
      return run<Phase>(alone, arguments...);
    }
    // A static schedule gives each thread one index. A Kokkos team would hold at most 64 threads.
    using Threads = Kokkos::RangePolicy<ExecutionSpace, Kokkos::Schedule<Kokkos::Static>>;
    const unsigned size = most_groups();
    std::vector<Arrivals> arrivals(size);
    Kokkos::parallel_for(Phase::label, Threads(0, size, Kokkos::ChunkSize(1)), [&](unsigned rank) {
      run<Phase>(Crew(alone, rank, size, arrivals.data()), arguments...);
    });
  }

  /// Launches a phase that calls `barrier`, on enough threads for `width` items at a time.
  template <class Phase, class... Arguments>
  static void launch_persistent(std::uint64_t /*width*/, const Arguments&... arguments) {
    launch<Phase>(arguments...);
  }

 private:
  struct alignas(64) Arrivals {
    std::atomic<std::uint64_t> count = 0;
  };

  Crew() = default;
  Crew(const Atomics& atomics, unsigned rank, unsigned size, Arrivals* arrivals)
      : Atomics(atomics), arrivals_(arrivals), rank_(rank), size_(size) {}

  template <class Phase, class... Arguments>
  __attribute__((noinline)) static void run(const Crew& crew, const Arguments&... arguments) {
    Phase::run(crew, arguments...);
  }

  Arrivals* arrivals_ = nullptr;
  unsigned rank_ = 0;
  unsigned size_ = 1;
};

namespace detail {

/// A thread copies what its inner loop reads, so that the compiler sees that no store changes it.
template <class T>
using ThreadCopy = const T;

}  // namespace detail
}  // namespace brink
