#pragma once

// What the environment says of how this process was started.

#include <cstdint>
#include <optional>
#include <string>

namespace brink::detail {

/// The variable's value, if it begins with a whole number, as the list in OMP_NUM_THREADS does.
std::optional<std::uint64_t> number_in_environment(const char* name);

/// How many processes the launcher says that it started together.
class LaunchedTasks {
 public:
  /// Make it before MPI starts, which may set the same variables.
  LaunchedTasks();

  /// Refuses to go on as one of several copies that MPI has not joined.
  void require_joined(int world_size) const;

 private:
  std::string variable_;
  std::uint64_t count_ = 1;
};

/// Whether the binding of this rank is one that the user asked Open MPI's mpirun for.
bool binding_was_requested();

/// Whether mpirun is known to have bound this rank to cores of its own accord.
bool has_default_binding();

/// The GPU for the rank `rank_in_node`, as an index into those that Kokkos may use, of `installed`
/// in all. Empty if the environment tells Kokkos which to take.
std::optional<int> choose_device(int rank_in_node, int installed);

}  // namespace brink::detail
