#pragma once

// On one rank with no hook, a whole traversal is one launch, in which every thread runs the level
// loop. A barrier costs far less than a return to the host.

#include "brink/engine/detail/level_loop.hpp"
#include "brink/profile/levels.hpp"

namespace brink::detail {

/// Where a persistent kernel leaves its results for the host.
struct PersistentOutput {
  /// The last record sums all later levels.
  static constexpr std::uint64_t most_levels = 8192;

  RunEnd* end;
  LevelRecord* levels;  ///< Null unless a profile wants them.
};

/// The Launcher inside the kernel. It is a template since not every back end's Crew has a barrier.
template <class CrewWithBarrier>
class BarrierLauncher {
 public:
  BRINK_CREW_FUNCTION BarrierLauncher(const CrewWithBarrier& crew, const GraphView& graph,
                                      const FrontierBuffers& frontier, LevelRecord* levels)
      : crew_(crew), graph_(graph), frontier_(frontier), levels_(levels) {}

  template <class Phase, class... Arguments>
  BRINK_CREW_FUNCTION void run(const Arguments&... arguments) {
    Phase::run(crew_, arguments...);
    crew_.barrier();
  }

  BRINK_CREW_FUNCTION std::uint64_t read(const std::uint64_t* value) const { return *value; }
  BRINK_CREW_FUNCTION bool has_several_teams() const { return crew_.teams() > 1; }

  BRINK_CREW_FUNCTION const LevelCounters& rotate_counters(const LevelState& state) const {
    // Every thread finished reading that set before the last barrier, and none writes it before the
    // next one.
    once_in_crew(crew_, [&] { frontier_.counter_sets[state.previous_counters()] = {}; });
    return frontier_.counters(state);
  }

  BRINK_CREW_FUNCTION void prefetch_next_frontier(const LevelState& state) const {
    // Where steps are short enough for this to matter, a frontier seldom doubles.
    prefetch_frontier(crew_, frontier_.lists[state.next_side()],
                      min(2 * state.size, graph_.indexing.stride));
  }

  BRINK_CREW_FUNCTION void begin_level() {
    if (levels_ != nullptr) level_start_ = crew_.nanoseconds();
  }

  BRINK_CREW_FUNCTION void end_level(const LevelState& state, const LevelPlan& plan) const {
    if (levels_ == nullptr) return;
    once_in_crew(crew_, [&] {
      constexpr std::uint64_t most = PersistentOutput::most_levels;
      LevelRecord& record = levels_[min(state.steps, most - 1)];
      if (state.steps < most) record = {state.steps, 0, 0, 0, 0, plan.pulls, 0};
      record.frontier += state.size;
      record.edges += frontier_.counters(state).examined;
      record.seconds += 1e-9 * static_cast<double>(crew_.nanoseconds() - level_start_);
      ++record.steps;
    });
  }

 private:
  const CrewWithBarrier& crew_;
  const GraphView& graph_;
  const FrontierBuffers& frontier_;
  LevelRecord* levels_;
  std::uint64_t level_start_ = 0;
};

/// The Ranks where there is one, and no hook.
struct SingleRank {
  static constexpr bool is_single_rank = true;

  BRINK_CREW_FUNCTION void count_row_frontier(LevelState& state) const {
    state.listed = state.size;
  }
  BRINK_CREW_FUNCTION FrontierSummary sum(const FrontierSummary& own) const { return own; }
  BRINK_CREW_FUNCTION std::uint64_t least(std::uint64_t own) const { return own; }
  BRINK_CREW_FUNCTION bool can_piggyback() const { return false; }
  BRINK_CREW_FUNCTION bool run_hook(const LevelState&, const FrontierSummary&) const {
    return true;
  }

  template <class... Arguments>
  BRINK_CREW_FUNCTION void gather_row_frontier(const Arguments&...) const {}
  template <class K>
  BRINK_CREW_FUNCTION void gather_for_pull(const BuffersOf<K>&, const LevelState&) const {}

  template <class Phase, class L, class... Arguments>
  BRINK_CREW_FUNCTION FrontierSummary run_and_exchange(Along, L& launcher,
                                                       const Arguments&... arguments) const {
    launcher.template run<Phase>(arguments..., NoPool{});
    return {};
  }
  template <class Phase, class L, class... Arguments>
  BRINK_CREW_FUNCTION FrontierSummary push_combined(L& launcher,
                                                    const Arguments&... arguments) const {
    return run_and_exchange<Phase>(Along::column, launcher, arguments...);
  }
};

struct PersistentKernel {
  static constexpr const char* label = "resident";
  /// A small graph gets fewer GPU blocks, whose barrier is faster.
  static constexpr std::uint64_t arcs_per_thread = 8;

  template <class CrewWithBarrier, class K>
  BRINK_CREW_PHASE static void run(const CrewWithBarrier& crew, const BuffersOf<K>& buffers,
                                   const K& kernel, const RunConfig& config,
                                   const PersistentOutput& output) {
    once_in_crew(crew, [&] {
      for (unsigned set = 0; set < LevelCounters::sets; ++set)
        buffers.frontier.counter_sets[set] = {};
    });
    if (!resets<K>(config))
      crew.barrier();  // Otherwise the reset's barrier comes before any count.
    using Inside = BarrierLauncher<CrewWithBarrier>;
    Inside launcher(crew, buffers.graph, buffers.frontier, output.levels);
    SingleRank rank;
    const RunEnd end =
        LevelLoop<K, Inside, SingleRank>(launcher, rank, buffers, kernel, config).run();
    once_in_crew(crew, [&] { *output.end = end; });
  }
};

}  // namespace brink::detail
