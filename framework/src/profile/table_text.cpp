#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "profile/texts.hpp"

namespace brink::detail {
namespace {

using Cells = std::vector<std::string>;

std::string time_text(double seconds) {
  if (seconds == 0) return "-";
  if (seconds >= 1) return fmt::format("{:.2f} s", seconds);
  if (seconds >= 1e-3) return fmt::format("{:.2f} ms", seconds * 1e3);
  return fmt::format("{:.1f} us", seconds * 1e6);
}

std::string size_text(std::uint64_t bytes) {
  constexpr std::array units{"B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
  if (bytes == 0) return "-";
  auto amount = static_cast<double>(bytes);
  std::size_t unit = 0;
  while (amount >= 1024) {
    amount /= 1024;
    ++unit;
  }
  return fmt::format("{:.{}f} {}", amount, unit == 0 ? 0 : 1, units[unit]);
}

/// The first column to the left, the others to the right.
std::string aligned(const std::vector<Cells>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Cells& row : rows) {
    text += fmt::format("{:<{}}", row[0], widths[0]);
    for (std::size_t i = 1; i < widths.size(); ++i) {
      text += fmt::format("  {:>{}}", row[i], widths[i]);
    }
    text += '\n';
  }
  return text;
}

std::string phase_table(const std::vector<PhaseSummary>& phases) {
  std::vector<Cells> rows{{"phase", "calls", "min", "mean", "max", "wait", "move", "slowest rank",
                           "sent", "peak memory"}};
  if (std::ranges::any_of(phases, &PhaseSummary::peak_device_bytes)) {
    rows.front().emplace_back("on device");
  }
  for (const PhaseSummary& phase : phases) {
    rows.push_back({std::string(2 * phase.depth, ' ') + phase.name, std::to_string(phase.calls),
                    time_text(phase.min_seconds), time_text(phase.mean_seconds),
                    time_text(phase.max_seconds), time_text(phase.mean_wait_seconds),
                    time_text(phase.mean_move_seconds), std::to_string(phase.slowest_rank),
                    size_text(phase.bytes_sent), size_text(phase.peak_bytes),
                    size_text(phase.peak_device_bytes)});
  }
  return aligned(rows);
}

std::string level_table(const std::vector<LevelSummary>& levels) {
  std::vector<Cells> rows{
      {"level", "steps", "direction", "frontier", "edges", "sent", "time", "slowest rank"}};
  for (const LevelSummary& level : levels) {
    rows.push_back({level.first == level.last ? std::to_string(level.first)
                                              : fmt::format("{}-{}", level.first, level.last),
                    std::to_string(level.steps), level.direction(), std::to_string(level.frontier),
                    std::to_string(level.edges), size_text(level.bytes), time_text(level.seconds),
                    std::to_string(level.slowest_rank)});
  }
  return aligned(rows);
}

}  // namespace

std::string table_text(const ProfileSummary& summary, const std::vector<LevelSummary>& levels) {
  std::string text;
  if (!summary.phases.empty()) text += phase_table(summary.phases) + '\n';
  if (!levels.empty()) text += level_table(levels) + '\n';
  for (const std::string& note : summary.notes) text += note + '\n';
  return text + fmt::format("The top-level phases cover {:.1f}% of the wall time of {}.\n",
                            100 * summary.covered_share, time_text(summary.wall_seconds));
}

}  // namespace brink::detail
