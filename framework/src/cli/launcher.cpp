#include "cli/launcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <fstream>
#include <string_view>

#include "brink/comm/error.hpp"

namespace brink::detail {
namespace {

std::string_view text_in_environment(const char* name) {
  const char* const value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool any_in_environment(std::initializer_list<const char*> names) {
  return std::ranges::any_of(names, [](const char* name) { return std::getenv(name) != nullptr; });
}

/// A shell from `srun --pty` or `salloc` inherits the task count of its step, but a program typed
/// into it is meant to run alone. The tasks of an `srun` typed there inherit the port too, but have
/// no terminal. Slurm gives such steps as the interactive one the highest ids.
bool in_interactive_step() {
  constexpr std::uint64_t first_special_step = 0xfffffff0;
  return (any_in_environment({"SLURM_PTY_PORT"}) && std::ifstream("/dev/tty").is_open()) ||
         number_in_environment("SLURM_STEP_ID").value_or(0) >= first_special_step;
}

}  // namespace

std::optional<std::uint64_t> number_in_environment(const char* name) {
  std::string_view text = text_in_environment(name);
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  std::uint64_t value = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), value).ec != std::errc()) return {};
  return value;
}

LaunchedTasks::LaunchedTasks() {
  // The second variable is from MPICH's launcher.
  const bool under_mpirun = any_in_environment({"OMPI_COMM_WORLD_SIZE", "MPI_LOCALNRANKS"});
  if (!under_mpirun && in_interactive_step()) return;
  // Slurm comes last, since another launcher may have been started inside one of its steps.
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"}) {
    const std::optional<std::uint64_t> count = number_in_environment(name);
    if (!count) continue;
    variable_ = name;
    count_ = *count;
    return;
  }
}

void LaunchedTasks::require_joined(int world_size) const {
  if (count_ <= 1 || world_size > 1) return;
  throw InputError(fmt::format(
      "the launcher started {0} tasks, but MPI has not joined them, so each would run alone and "
      "write the same output. Use the mpirun of the MPI that this program was built with, or give "
      "srun that MPI's interface: --mpi=pmix for Open MPI, --mpi=pmi2 for MPICH. To run {0} "
      "separate jobs, start each with `env -u {1}`",
      count_, variable_));
}

// mpirun passes each of its options on as one of these variables.
bool binding_was_requested() {
  std::string mapping(text_in_environment("OMPI_MCA_rmaps_base_mapping_policy"));
  std::ranges::transform(mapping, mapping.begin(), [](char c) { return c | 0x20; });
  return mapping.find("pe=") != std::string::npos ||
         any_in_environment(
             {"OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_bind_to_core",
              "OMPI_MCA_hwloc_base_bind_to_socket", "OMPI_MCA_hwloc_base_cpu_set",
              "OMPI_MCA_hwloc_base_cpu_list", "OMPI_MCA_hwloc_base_slot_list",
              "OMPI_MCA_rmaps_base_cpus_per_proc", "OMPI_MCA_rmaps_base_cpus_per_rank",
              "OMPI_MCA_orte_rankfile", "OMPI_MCA_rmaps_rank_file_path",
              "PRTE_MCA_hwloc_default_binding_policy"});
}

// The variable belongs to ORTE, the launcher of Open MPI up to version 4.
bool has_default_binding() {
  return any_in_environment({"OMPI_MCA_orte_bound_at_launch"}) &&
         any_in_environment({"OMPI_MCA_orte_hnp_uri"}) && !binding_was_requested();
}

std::optional<int> choose_device(int rank_in_node, int installed) {
  if (any_in_environment({"KOKKOS_DEVICE_ID", "KOKKOS_MAP_DEVICE_ID_BY"})) return std::nullopt;
  std::string_view visible = text_in_environment("KOKKOS_VISIBLE_DEVICES");
  if (visible.ends_with(',')) visible.remove_suffix(1);
  const auto listed = static_cast<int>(std::ranges::count(visible, ',') + 1);
  return rank_in_node % (visible.empty() ? std::max(installed, 1) : listed);
}

}  // namespace brink::detail
