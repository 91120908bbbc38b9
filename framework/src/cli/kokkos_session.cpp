#include "cli/kokkos_session.hpp"

#include <sched.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdlib>
#include <set>

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace brink::detail {
namespace {

cpu_set_t allowed_cores() {
  cpu_set_t cores;
  CPU_ZERO(&cores);
  sched_getaffinity(0, sizeof(cores), &cores);
#ifdef KOKKOS_ENABLE_OPENMP
  // With OMP_PROC_BIND, this thread is already bound to the first of its places.
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    for (const int core : members) CPU_SET(core, &cores);
  }
#endif
  return cores;
}

/// A core that several ranks may run on counts as a fraction for each.
int fair_thread_count(const Comm& node) {
  const cpu_set_t own = allowed_cores();
  const std::vector<cpu_set_t> all = node.gather_all(own);
  double share = 0;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (!CPU_ISSET(core, &own)) continue;
    const auto sharers =
        std::ranges::count_if(all, [&](const cpu_set_t& set) { return CPU_ISSET(core, &set); });
    share += 1.0 / static_cast<double>(sharers);
  }
  return std::max(1, static_cast<int>(share + 1e-6));
}

void start_kokkos(const Comm& node) {
  const int threads = fair_thread_count(node);
#if KOKKOS_VERSION < 30700
  Kokkos::InitArguments settings;
  if (std::getenv("OMP_NUM_THREADS") == nullptr && std::getenv("KOKKOS_NUM_THREADS") == nullptr) {
    settings.num_threads = threads;
  }
  settings.disable_warnings = true;
  // These versions know the variable only by its older name.
  if (const char* tool = std::getenv("KOKKOS_TOOLS_LIBS"))
    setenv("KOKKOS_PROFILE_LIBRARY", tool, 0);
#else
  Kokkos::InitializationSettings settings;
  if (std::getenv("OMP_NUM_THREADS") == nullptr && std::getenv("KOKKOS_NUM_THREADS") == nullptr) {
    settings.set_num_threads(threads);
  }
  settings.set_disable_warnings(true);
#endif
#ifdef KOKKOS_ENABLE_CUDA
  int devices = 0;
  const cudaError_t status = cudaGetDeviceCount(&devices);
  if (status != cudaSuccess)
    throw std::runtime_error(std::string("no GPU: ") + cudaGetErrorString(status));
  settings.set_device_id(node.rank() % devices);
#endif
  Kokkos::initialize(settings);
}

/// How many different GPUs the node's ranks use.
std::uint64_t devices_in_use([[maybe_unused]] const Comm& node) {
  std::set<std::string> devices;
#ifdef KOKKOS_ENABLE_CUDA
  for (const cudaUUID_t& id : node.gather_all(Kokkos::Cuda().cuda_device_prop().uuid)) {
    devices.emplace(id.bytes, sizeof(id.bytes));
  }
#endif
  return devices.size();
}

}  // namespace

KokkosSession::KokkosSession(const Comm& world) {
  const Comm node = world.node();
  start_kokkos(node);
  const std::uint64_t devices = devices_in_use(node);
  description_.set("backend", std::string(Kokkos::DefaultExecutionSpace::name()))
      .set("hosts", world.sum<std::uint64_t>(node.is_root() ? 1 : 0))
      .set("ranks", static_cast<std::uint64_t>(world.size()))
      .set("threads", world.max<std::uint64_t>(Kokkos::DefaultHostExecutionSpace().concurrency()))
      .set("devices", world.sum(node.is_root() ? devices : 0));
}

KokkosSession::~KokkosSession() { Kokkos::finalize(); }

}  // namespace brink::detail
