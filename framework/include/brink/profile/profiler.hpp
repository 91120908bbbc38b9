#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "brink/comm/comm.hpp"

namespace brink {

struct ProfilerOptions {
  /// A regular expression. If given, only what happens inside matching regions is profiled.
  std::string pattern;
  bool trace = false;   ///< Keep a timeline too, for `ProfileTexts::trace`.
  bool report = false;  ///< Make `ProfileTexts::report`.
  /// When the program began. The time until the Profiler starts is the phase "start-up".
  std::chrono::steady_clock::time_point program_start = std::chrono::steady_clock::now();
};

/// What the report says of the run besides its timings. Rank 0's copy counts.
struct RunDescription {
  std::string title;
  std::vector<std::pair<std::string, std::string>> settings;
  std::vector<std::uint64_t> depth_histogram;  ///< Vertices at each depth, if there are depths.
};

/// The finished profile, on rank 0.
struct ProfileTexts {
  std::string table;   ///< The phases and the levels, for a terminal.
  std::string json;    ///< The same, for programs.
  std::string trace;   ///< A Chrome trace.
  std::string report;  ///< One HTML page.
};

/// Times the Kokkos regions and the communication of all ranks, from construction to `finish`.
/// Both are collective, and Kokkos must be initialised.
class Profiler {
 public:
  Profiler(const Comm& comm, const ProfilerOptions& options);
  ~Profiler();
  Profiler(const Profiler&) = delete;
  Profiler& operator=(const Profiler&) = delete;

  ProfileTexts finish(const RunDescription& run);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brink
