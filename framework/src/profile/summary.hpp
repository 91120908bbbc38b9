#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "brink/comm/comm.hpp"
#include "profile/level_table.hpp"
#include "profile/phase_recorder.hpp"

namespace brink::detail {

/// One phase on all ranks. A rank that never entered it counts with zeros.
struct PhaseSummary {
  std::string path;
  std::string name;
  int depth = 0;
  std::vector<PhaseTotals> by_rank;

  std::uint64_t calls = 0;  ///< The most of any rank, like the two peaks.
  std::uint64_t peak_bytes = 0;
  std::uint64_t peak_device_bytes = 0;
  std::uint64_t bytes_sent = 0;
  double min_seconds = 0;
  double mean_seconds = 0;
  double max_seconds = 0;
  double mean_wait_seconds = 0;
  double mean_move_seconds = 0;
  /// The rank that worked longest, waits aside.
  int slowest_rank = 0;
};

/// Bytes by sender, then by receiver. With many ranks, consecutive ones share a cell.
struct TrafficMatrix {
  int ranks_per_cell = 1;
  std::vector<std::vector<std::uint64_t>> bytes;
};

/// The profile of all ranks.
struct ProfileSummary {
  int ranks = 1;
  double wall_seconds = 0;           ///< The mean of the ranks.
  double covered_share = 0;          ///< The part of it in top-level phases or communication.
  std::vector<PhaseSummary> phases;  ///< Each followed by its children.
  std::vector<LevelSummary> levels;
  TrafficMatrix traffic;
  std::vector<std::string> notes;

  PhaseTree tree;  ///< Names the spans.
  std::vector<Span> spans;
  bool spans_cut = false;
};

/// Collective. The result is on rank 0, and has no levels yet.
ProfileSummary summarize(const Comm& comm, const RankProfile& mine);

}  // namespace brink::detail
