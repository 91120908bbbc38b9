#include "cli/profiling.hpp"

#include <filesystem>
#include <set>

namespace brink::detail {

Profiling::Profiling(const Comm& comm, const Settings& settings,
                     std::chrono::steady_clock::time_point program_start)
    : prints_table_(settings.profile || !settings.profile_pattern.empty()) {
  std::set<std::filesystem::path> taken;
  const auto take = [&](const std::string& path) {
    if (!path.empty() && !taken.insert(std::filesystem::absolute(path).lexically_normal()).second) {
      throw InputError(path + " is named for two outputs");
    }
    return !path.empty();
  };
  const auto open = [&](std::optional<OutputFile>& file, const std::string& path) {
    if (take(path)) file.emplace(comm, path, settings.inputs());
  };
  take(settings.output);
  open(json_, settings.profile.value_or(""));
  open(trace_, settings.trace);
  open(report_, settings.report);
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
