#pragma once

// What a program needs of MPI beyond a Comm.

#include <string_view>

#include "brink/comm/comm.hpp"

namespace brink {

/// MPI, from start to end. For programs: the rest of the library never starts or stops it.
/// On one machine it tells Open MPI, through the environment, to look for no network.
class MpiSession {
 public:
  MpiSession();
  ~MpiSession();
  MpiSession(const MpiSession&) = delete;
  MpiSession& operator=(const MpiSession&) = delete;

  Comm world() const { return Comm(MPI_COMM_WORLD); }

  /// Whether all ranks call this within a few seconds, as they do after an agreed Error.
  bool all_ranks_stop() const;

  /// Ends all ranks at once, for a failure that only this one knows of.
  [[noreturn]] void abort(int status) const;
};

/// Whether MPI is GPU-aware for the Kokkos execution space of that name. False also where MPI has
/// no way to say.
bool mpi_takes_memory_of(std::string_view execution_space);

}  // namespace brink
