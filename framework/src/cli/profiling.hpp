#pragma once

#include <optional>

#include "brink/cli/settings.hpp"
#include "brink/io/output_file.hpp"
#include "brink/profile/profiler.hpp"

namespace brink::detail {

/// The Profiler and its files, if the command line asks for any. Collective.
class Profiling {
 public:
  Profiling(const Comm& comm, const Settings& settings,
            std::chrono::steady_clock::time_point program_start);

  /// Writes the files, and returns the table to print.
  std::string finish(const RunDescription& run);

 private:
  bool prints_table_;
  std::optional<OutputFile> json_;
  std::optional<OutputFile> trace_;
  std::optional<OutputFile> report_;
  std::optional<Profiler> profiler_;
};

}  // namespace brink::detail
