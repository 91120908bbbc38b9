#include "cli/profiling.hpp"

#include "io/write/paths.hpp"

namespace brink::detail {

Profiling::Profiling(const Comm& comm, const Settings& settings,
                     std::chrono::steady_clock::time_point program_start)
    : prints_table_(settings.profile || !settings.profile_pattern.empty()) {
  const std::string profile = settings.profile.value_or("");
  io::refuse_misleading_name(profile, {".json"}, "a profile is JSON, so end the name in .json");
  io::refuse_misleading_name(settings.trace, {".json"},
                             "a trace is JSON, so end the name in .json");
  io::refuse_misleading_name(settings.report, {".html", ".htm"},
                             "a report is HTML, so end the name in .html");
  if (!profile.empty()) json_.emplace(comm, profile);
  if (!settings.trace.empty()) trace_.emplace(comm, settings.trace);
  if (!settings.report.empty()) report_.emplace(comm, settings.report);
  if (prints_table_ || trace_ || report_) {
    profiler_.emplace(comm, ProfilerOptions{settings.profile_pattern, trace_.has_value(),
                                            report_.has_value(), program_start});
  }
}

std::string Profiling::finish(const RunDescription& run) {
  if (!profiler_) return "";
  const ProfileTexts texts = profiler_->finish(run);
  const auto write = [](std::optional<OutputFile>& file, const std::string& text) {
    if (!file) return;
    file->append(text);
    file->commit();
  };
  write(json_, texts.json);
  write(trace_, texts.trace);
  write(report_, texts.report);
  return prints_table_ ? "\n" + texts.table : "";
}

}  // namespace brink::detail
