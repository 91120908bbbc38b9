#pragma once

// The forms in which a profile is handed out.

#include <string>
#include <vector>

#include "brink/profile/profiler.hpp"
#include "profile/summary.hpp"

namespace brink::detail {

/// `levels` stands in for the summary's, which may be too many for a terminal.
std::string table_text(const ProfileSummary& summary, const std::vector<LevelSummary>& levels);
std::string json_text(const ProfileSummary& summary);
std::string trace_text(const ProfileSummary& summary);
std::string report_text(const ProfileSummary& summary, const RunDescription& run);

}  // namespace brink::detail
