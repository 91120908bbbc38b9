#include "brink/io/memory.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

namespace brink {
namespace {

/// The least limit on `group` and the groups above it. "max" and a missing file set none.
double group_limit(const std::string& mount, std::filesystem::path group, const char* file,
                   double limit) {
  for (;; group = group.parent_path()) {
    double bytes = 0;
    if (std::ifstream(mount + group.string() + "/" + file) >> bytes) limit = std::min(limit, bytes);
    if (!group.has_relative_path()) return limit;
  }
}

double usable_memory() {
  double limit = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    const std::string group = line.substr(line.find(':', line.find(':') + 1) + 1);
    if (line.starts_with("0::")) {
      limit = group_limit("/sys/fs/cgroup", group, "memory.max", limit);
    } else if (line.find(":memory:") != std::string::npos) {
      limit = group_limit("/sys/fs/cgroup/memory", group, "memory.limit_in_bytes", limit);
    }
  }
  return limit;
}

}  // namespace

void require_memory(const Comm& comm, double bytes, const std::string& what) {
  // Less than MPI itself takes: not worth the cost of grouping the ranks by node.
  if (comm.max(bytes) < 4e6) return;
  const double needed = comm.node().sum(bytes);
  comm.run_and_share_errors([&] {
    const double usable = usable_memory();
    if (needed <= usable) return;
    throw InputError(fmt::format("{} needs about {} of memory on the node of rank {}, which has {}",
                                 what, readable_bytes(needed), comm.rank(),
                                 readable_bytes(usable)));
  });
}

std::string readable_bytes(double bytes) {
  constexpr std::array units = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  std::size_t unit = 0;
  for (; bytes >= 1024 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, units[unit]);
}

}  // namespace brink
