#pragma once

#include <cstdint>

namespace brink {

/// What one rank did in one step of a traversal.
struct LevelRecord {
  std::uint64_t level = 0;     ///< The step that expands the sources is level 0.
  std::uint64_t frontier = 0;  ///< This rank's vertices in the frontier.
  std::uint64_t edges = 0;     ///< Edges that this rank examined.
  std::uint64_t bytes = 0;     ///< Bytes that this rank sent.
  double seconds = 0;
  bool pulled = false;
  /// Above 1 for the last record of a long loop on the device, which sums the steps left over.
  std::uint64_t steps = 1;
};

/// Whether a Profiler is running, so that the engine should call `record_level`.
bool levels_wanted();

/// Does not communicate. All ranks record the same levels, in order.
void record_level(const LevelRecord& record);

}  // namespace brink
