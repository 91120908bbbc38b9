#pragma once

// The Crew on a host: each thread is a team, and walks the lanes of a mask in a loop.

#include <Kokkos_Core.hpp>
#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <vector>

#include "brink/primitives/atomics.hpp"
#include "brink/primitives/bitmap.hpp"
#include "brink/primitives/spin.hpp"

#define BRINK_CREW_FUNCTION inline __attribute__((always_inline))
#define BRINK_CREW_PHASE __attribute__((flatten))

namespace brink {

namespace detail {

struct ByteLanes {
  std::uint32_t lanes[8];
  std::uint32_t count;
};

inline constexpr auto lanes_of_byte = [] {
  std::array<ByteLanes, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned lane = 0; lane < 8; ++lane) {
      if ((byte >> lane & 1) != 0) table[byte].lanes[table[byte].count++] = lane;
    }
  }
  return table;
}();

}  // namespace detail

class Crew : public Atomics {
 public:
  using Threads = Kokkos::TeamPolicy<ExecutionSpace>;

  static constexpr unsigned group_size = 1;
  static constexpr unsigned team_size = 1;

  /// A value for each lane of a word.
  template <class T>
  struct Lanes {
    T values[word_bits];
    T& operator[](unsigned lane) { return values[lane]; }
  };

  static unsigned most_groups() { return concurrency(); }

  unsigned lane() const { return 0; }
  unsigned group() const { return rank_; }
  unsigned groups() const { return size_; }
  unsigned team() const { return rank_; }
  unsigned teams() const { return size_; }
  unsigned rank_in_team() const { return 0; }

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
    spin_until(all_arrived, [] {});
  }

  template <class Visit>
  BRINK_CREW_FUNCTION void for_each_lane(SubGroupMask lanes, Visit visit) const {
    if (lanes.all()) {
      for (unsigned lane = 0; lane < word_bits; ++lane) visit(lane);
    } else {
      for (; lanes.any(); lanes.reset_low()) visit(lanes.find_low());
    }
  }

  template <class Vote>
  BRINK_CREW_FUNCTION SubGroupMask ballot(SubGroupMask voters, Vote vote) const {
    std::uint32_t refusals = 0;
    for_each_lane(voters, [&](unsigned lane) { refusals |= std::uint32_t{!vote(lane)} << lane; });
    return voters & ~word_mask(refusals);
  }

  /// Lists `first + lane` for the set lanes, and may write rubbish up to `list[word_bits - 1]`.
  BRINK_CREW_FUNCTION void list_lanes(SubGroupMask lanes, std::uint32_t first,
                                      std::uint32_t* list) const {
    // A byte's lanes go in as whole vectors, and the next byte's overwrite the spare elements.
    for (unsigned shift = 0; shift < word_bits; shift += 8) {
      const detail::ByteLanes& set = detail::lanes_of_byte[word_of(lanes) >> shift & 0xff];
      for (unsigned k = 0; k < 8; ++k) list[k] = first + shift + set.lanes[k];
      list += set.count;
    }
  }

  SubGroupMask converged() const { return SubGroupMask::from_bits(1, 1); }

  template <class T>
  T value_in_lane(const T& value, unsigned, SubGroupMask = word_mask(1)) const {
    return value;
  }

  template <class T, class Operator>
  T team_scan(T value, T& total, Operator) const {
    return total = value;
  }

  void sync_group() const {}
  void keep_near(const std::uint32_t*) const {}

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
    std::vector<Arrivals> arrivals(most_groups());
    const auto body = [&](const Threads::member_type& threads) {
      run<Phase>(Crew(alone, threads, arrivals.data()), arguments...);
    };
    const int size = Threads(1, 1).team_size_max(body, Kokkos::ParallelForTag());
    Kokkos::parallel_for(Phase::label, Threads(1, size), body);
  }

  /// Launches a phase that calls `barrier`, on enough threads for `width` items at a time.
  template <class Phase, class... Arguments>
  static void launch_resident(std::uint64_t /*width*/, const Arguments&... arguments) {
    launch<Phase>(arguments...);
  }

 private:
  struct alignas(64) Arrivals {
    std::atomic<std::uint64_t> count = 0;
  };

  Crew() = default;
  Crew(const Atomics& atomics, const Threads::member_type& threads, Arrivals* arrivals)
      : Atomics(atomics),
        arrivals_(arrivals),
        rank_(threads.team_rank()),
        size_(threads.team_size()) {}

  template <class Phase, class... Arguments>
  __attribute__((noinline)) static void run(const Crew& crew, const Arguments&... arguments) {
    Phase::run(crew, arguments...);
  }

  Arrivals* arrivals_ = nullptr;
  unsigned rank_ = 0;
  unsigned size_ = 1;
};

}  // namespace brink
