#include "cli/cores.hpp"

#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <vector>

#include "cli/launcher.hpp"

namespace brink::detail {
namespace {

static_assert(Cores().size() <= CPU_SETSIZE);

bool move_to(const Cores& cores) {
  cpu_set_t set;
  CPU_ZERO(&set);
  for (std::size_t core = 0; core < cores.size(); ++core) {
    if (cores[core]) CPU_SET(core, &set);
  }
  return sched_setaffinity(0, sizeof(set), &set) == 0;
}

/// mpirun makes each rank the leader of a process group, also if a script stands between the two.
int launcher_process() {
  std::ifstream status(fmt::format("/proc/{}/status", getpgrp()));
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("PPid:")) return std::stoi(line.substr(5));
  }
  return getppid();
}

/// A core that several ranks may run on counts as a fraction for each.
int fair_thread_count(const Cores& own, const std::vector<Cores>& all) {
  double share = 0;
  for (std::size_t core = 0; core < own.size(); ++core) {
    if (!own[core]) continue;
    const auto sharers = std::ranges::count_if(all, [&](const Cores& set) { return set[core]; });
    share += 1.0 / static_cast<double>(sharers);
  }
  return std::max(1, static_cast<int>(share + 1e-6));
}

}  // namespace

Cores cores_of(int process) {
  cpu_set_t set;
  CPU_ZERO(&set);
  sched_getaffinity(process, sizeof(set), &set);
  Cores cores;
  for (std::size_t core = 0; core < cores.size(); ++core) cores[core] = CPU_ISSET(core, &set);
  return cores;
}

CoreShare share_cores(const Comm& node, const Cores& places, std::optional<int> asked) {
  Cores own = cores_of(0) | places;
  const std::vector<Cores> bound = node.gather_all(own);
  const Cores offered = cores_of(launcher_process());
  Cores idle = offered;
  for (const Cores& taken : bound) idle &= ~taken;

  bool cramped = idle.any() && (!asked || *asked > fair_thread_count(own, bound));
  if (cramped && has_default_binding() && places.none() && move_to(offered)) {
    own = offered;
    cramped = false;
  }
  CoreShare share{fair_thread_count(own, node.gather_all(own)), ""};
  const bool under_mpirun = number_in_environment("OMPI_COMM_WORLD_SIZE").has_value();
  if (cramped && (asked || (under_mpirun && !binding_was_requested()))) {
    share.advice = fmt::format(
        "a rank's threads are bound to {} of {} cores, and {} idle: give mpirun --bind-to none, or "
        "srun --cpus-per-task",
        own.count(), (offered | own).count(),
        idle.count() == 1 ? "one is" : fmt::format("{} are", idle.count()));
  }
  return share;
}

}  // namespace brink::detail
