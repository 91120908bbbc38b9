#include "cli/kokkos_session.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <set>

#include "brink/primitives/detail/array.hpp"
#include "cli/cores.hpp"
#include "cli/launcher.hpp"

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace brink::detail {
namespace {

/// With OMP_PROC_BIND or OMP_PLACES, the cores to which OpenMP will bind its threads.
Cores openmp_places() {
  Cores cores;
#ifdef KOKKOS_ENABLE_OPENMP
  if (omp_get_proc_bind() == omp_proc_bind_false) return cores;
  for (int place = 0; place < omp_get_num_places(); ++place) {
    std::vector<int> members(omp_get_place_num_procs(place));
    omp_get_place_proc_ids(place, members.data());
    for (const std::size_t core : members) {
      if (core < cores.size()) cores.set(core);
    }
  }
#endif
  return cores;
}

/// Kokkos counts on getting every thread that it asks for, but OpenMP may give fewer: under
/// OMP_DYNAMIC, which this turns off, or under a limit such as OMP_THREAD_LIMIT.
int threads_granted(int wanted) {
  int granted = wanted;
#ifdef KOKKOS_ENABLE_OPENMP
  omp_set_dynamic(0);
#pragma omp parallel num_threads(std::min(wanted, omp_get_thread_limit()))
  if (omp_get_thread_num() == 0) granted = omp_get_num_threads();
#endif
  return granted;
}

std::optional<int> threads_asked() {
  for (const char* name : {"KOKKOS_NUM_THREADS", "OMP_NUM_THREADS"}) {
    const std::uint64_t count = number_in_environment(name).value_or(0);
    if (count > 0) return static_cast<int>(std::min<std::uint64_t>(count, 1 << 20));
  }
  return std::nullopt;
}

int choose_threads(const Comm& world, const Comm& node) {
  if (!may_use_threads) return 1;
  const std::optional<int> asked = threads_asked();
  const CoreShare share = share_cores(node, openmp_places(), asked);
  const auto rank = static_cast<std::uint64_t>(world.rank());
  if (world.min(share.advice.empty() ? ~std::uint64_t{0} : rank) == rank) {
    std::cerr << share.advice + "\n";
  }
  return threads_granted(asked.value_or(share.threads));
}

#if defined(KOKKOS_ENABLE_CUDA)
int installed_devices() {
  // Kokkos's own count would abort on a machine without a driver.
  int devices = 0;
  const cudaError_t status = cudaGetDeviceCount(&devices);
  if (status == cudaSuccess) return devices;
  throw std::runtime_error(std::string("no GPU: ") + cudaGetErrorString(status));
}
#elif defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)
int installed_devices() { return Kokkos::num_devices(); }
#endif

void start_kokkos([[maybe_unused]] const Comm& node, int threads) {
#if KOKKOS_VERSION < 30700
  Kokkos::InitArguments settings;
  settings.num_threads = threads;
  settings.disable_warnings = true;
  // These versions refuse a count that differs from the variable's.
  unsetenv("KOKKOS_NUM_THREADS");
  // They know this variable only by its older name.
  if (const char* tool = std::getenv("KOKKOS_TOOLS_LIBS"))
    setenv("KOKKOS_PROFILE_LIBRARY", tool, 0);
#else
  Kokkos::InitializationSettings settings;
  settings.set_num_threads(threads);
  settings.set_disable_warnings(true);
#endif
#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)
  if (const auto device = choose_device(node.rank(), installed_devices())) {
    settings.set_device_id(*device);
  }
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
#elif defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)
  // Only a number is portable. It is right unless the launcher shows each rank a GPU of its own.
  for (const int id : node.gather_all(Kokkos::device_id())) devices.insert(std::to_string(id));
#endif
  return devices.size();
}

}  // namespace

KokkosSession::KokkosSession(const Comm& world) {
  const Comm node = world.node();
  start_kokkos(node, choose_threads(world, node));
  const std::uint64_t devices = devices_in_use(node);
  description_.set("backend", std::string(Kokkos::DefaultExecutionSpace::name()))
      .set("hosts", world.sum<std::uint64_t>(node.is_root() ? 1 : 0))
      .set("ranks", static_cast<std::uint64_t>(world.size()))
      .set("threads", world.max<std::uint64_t>(Kokkos::DefaultHostExecutionSpace().concurrency()))
      .set("devices", world.sum(node.is_root() ? devices : 0));
}

KokkosSession::~KokkosSession() { Kokkos::finalize(); }

}  // namespace brink::detail
