#pragma once

#include <bitset>
#include <optional>
#include <string>

#include "brink/comm/comm.hpp"

namespace brink::detail {

/// As many as a `cpu_set_t` holds.
using Cores = std::bitset<1024>;

/// The cores that a process may run on, or with 0 the calling thread.
Cores cores_of(int process);

struct CoreShare {
  int threads;         ///< How many fill this rank's share of the node's cores.
  std::string advice;  ///< For the user, if a binding keeps threads from idle cores.
};

/// Collective over a node's ranks, before any starts its threads. mpirun binds each of up to two
/// ranks to one core unless told otherwise. Where that would leave cores idle that threads could
/// use, this frees the rank to run wherever mpirun itself may.
///
/// `places` are the cores that OpenMP has already fixed for its threads, if any. `asked` is the
/// number of threads that the user wants, if any.
CoreShare share_cores(const Comm& node, const Cores& places, std::optional<int> asked);

}  // namespace brink::detail
