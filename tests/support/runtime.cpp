#include "support/runtime.hpp"

#include <mpi.h>

#include <Kokkos_Core.hpp>

namespace brink::test {

int with_runtime(int argc, char** argv, const std::function<int()>& tests) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  Kokkos::initialize(argc, argv);
  const int status = tests();
  // The other ranks may be waiting for this one in a test that it left early.
  if (status != 0) MPI_Abort(MPI_COMM_WORLD, 1);
  Kokkos::finalize();
  MPI_Finalize();
  return 0;
}

}  // namespace brink::test
