#pragma once

#include <chrono>
#include <cstdint>

#include "brink/engine/detail/buffers.hpp"
#include "brink/engine/detail/level_planner.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {

template <class Phase, class... Arguments>
void run_phase(const Arguments&... arguments) {
  const Region region(Phase::label);
  Crew::launch<Phase>(arguments...);
}

/// The Launcher that starts each phase from the host, so that ranks can communicate and a hook can
/// run between them.
class HostLauncher {
 public:
  /// A device writes its counters to `host_counters` for the host to read.
  HostLauncher(const FrontierBuffers& frontier, LevelCounters* host_counters);

  template <class Phase, class... Arguments>
  void run(const Arguments&... arguments) {
    run_phase<Phase>(arguments...);
  }

  std::uint64_t read(const std::uint64_t* value) const { return value_on_host(value); }
  bool has_several_teams() const { return has_several_teams_; }
  const LevelCounters& rotate_counters(const LevelState& state) const;
  void prefetch_next_frontier(const LevelState&) const {}

  void begin_level();
  void end_level(const LevelState& state, const LevelPlan& plan) const;

 private:
  const FrontierBuffers& frontier_;
  LevelCounters* host_counters_;
  bool has_several_teams_ = concurrency() > 1;
  std::chrono::steady_clock::time_point level_start_;
  std::uint64_t bytes_before_level_ = 0;
};

}  // namespace brink::detail
