#include "brink/engine/detail/host_launcher.hpp"

#include "brink/comm/traffic.hpp"
#include "brink/profile/levels.hpp"

namespace brink::detail {

HostLauncher::HostLauncher(const FrontierBuffers& frontier, LevelCounters* host_counters)
    : frontier_(frontier), host_counters_(host_counters) {
  clear_few(frontier.counter_sets, LevelCounters::sets);
}

const LevelCounters& HostLauncher::rotate_counters(const LevelState& state) const {
  const LevelCounters* const written = &frontier_.counters(state);
  LevelCounters* const previous = frontier_.counter_sets + state.previous_counters();
  if (cpu_backend) {
    *previous = {};
    return *written;
  }
  // One launch does both, and costs less than a copy to the host would alone.
  LevelCounters* const for_host = host_counters_;
  for_each_index(
      "brink::rotate_counters", 1, KOKKOS_LAMBDA(std::uint64_t) {
        *previous = {};
        *for_host = *written;
      });
  wait_for_kernels();
  return *for_host;
}

void HostLauncher::begin_level() {
  if (!frontier_.counts_arcs) return;
  level_start_ = std::chrono::steady_clock::now();
  bytes_before_level_ = bytes_sent();
}

void HostLauncher::end_level(const LevelState& state, const LevelPlan& plan) const {
  if (!frontier_.counts_arcs) return;
  const std::uint64_t examined = value_on_host(&frontier_.counters(state).examined);
  const std::chrono::duration<double> time = std::chrono::steady_clock::now() - level_start_;
  record_level({state.steps, state.size, examined, bytes_sent() - bytes_before_level_, time.count(),
                plan.pulls});
}

}  // namespace brink::detail
