#include "brink/comm/machine.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <string_view>
#include <thread>

#include "comm/mpi_check.hpp"

#ifdef OPEN_MPI
#include <mpi-ext.h>
#endif

#if defined(MPIX_CUDA_AWARE_SUPPORT) && MPIX_CUDA_AWARE_SUPPORT
#define BRINK_MPI_KNOWS_CUDA
#endif
#if defined(MPIX_ROCM_AWARE_SUPPORT) && MPIX_ROCM_AWARE_SUPPORT
#define BRINK_MPI_KNOWS_ROCM
#endif

namespace brink {
namespace {

bool any_is_set(std::initializer_list<const char*> variables) {
  return std::ranges::any_of(variables, [](const char* name) { return std::getenv(name); });
}

/// What the launcher says, if there is one. Only Open MPI's `mpirun` can say yes.
bool on_one_machine() {
  const char* const all = std::getenv("OMPI_COMM_WORLD_SIZE");
  const char* const here = std::getenv("OMPI_COMM_WORLD_LOCAL_SIZE");
  if (all != nullptr && here != nullptr) return std::string_view(all) == here;
  return !any_is_set({"PMIX_RANK", "PMI_RANK", "SLURM_STEP_ID", "ALPS_APP_PE"});
}

/// Open MPI spends 0.2 s looking for network cards, and for a lone rank 0.1 s starting a daemon.
[[maybe_unused]] void skip_needless_start() {
  setenv("OMPI_MCA_ess_singleton_isolated", "1", 0);
  if (!on_one_machine() || any_is_set({"OMPI_MCA_pml", "OMPI_MCA_btl", "OMPI_MCA_mtl"})) return;
  // Both are set, since a site that uses neither may have turned off what the first needs.
  setenv("OMPI_MCA_pml", "ob1", 0);
  setenv("OMPI_MCA_btl", "^ofi,openib,portals4,uct,ugni,usnic", 0);
}

}  // namespace

MpiSession::MpiSession() {
  // A GPU's memory may travel best the way that the site has chosen, even within a machine.
#if !defined(BRINK_MPI_KNOWS_CUDA) && !defined(BRINK_MPI_KNOWS_ROCM)
  skip_needless_start();
#endif
  int provided = 0;
  detail::check_mpi(MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided));
}

MpiSession::~MpiSession() { MPI_Finalize(); }

bool MpiSession::all_ranks_stop() const {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  MPI_Request request = MPI_REQUEST_NULL;
  if (MPI_Ibarrier(MPI_COMM_WORLD, &request) != MPI_SUCCESS) return false;
  int done = 0;
  while (done == 0 && std::chrono::steady_clock::now() < deadline) {
    if (MPI_Test(&request, &done, MPI_STATUS_IGNORE) != MPI_SUCCESS) return false;
    std::this_thread::yield();
  }
  return done != 0;
}

void MpiSession::abort(int status) const {
  MPI_Abort(MPI_COMM_WORLD, status);
  std::_Exit(status);
}

bool mpi_takes_memory_of([[maybe_unused]] std::string_view execution_space) {
#ifdef BRINK_MPI_KNOWS_CUDA
  if (execution_space == "Cuda") return MPIX_Query_cuda_support() == 1;
#endif
#ifdef BRINK_MPI_KNOWS_ROCM
  if (execution_space == "HIP") return MPIX_Query_rocm_support() == 1;
#endif
  return false;
}

}  // namespace brink
