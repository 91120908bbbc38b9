#include "io/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <fstream>

#include "brink/io/memory.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

/// A launcher gives its ranks a pipe, so what counts is where its own standard error leads.
bool reaches_terminal() {
  if (std::getenv("BRINK_TERMINAL") != nullptr) return true;  // ./run knows better.
  int process = getppid();
  for (int generation = 0; generation < 4 && process > 1; ++generation) {
    const std::string folder = fmt::format("/proc/{}/", process);
    std::string name;
    std::string state;
    if (!(std::ifstream(folder + "stat") >> process >> name >> state >> process)) break;
    if (is_one_of(name, {"(mpirun)", "(orterun)", "(prterun)", "(prte)"}) ||
        name.starts_with("(mpiexec") || name.starts_with("(mpirun.")) {
      std::error_code unknown;
      const std::string target = std::filesystem::read_symlink(folder + "fd/2", unknown);
      return target.starts_with("/dev/pts/") || target.starts_with("/dev/tty");
    }
  }
  return isatty(STDERR_FILENO) != 0;
}

}  // namespace

Progress::~Progress() {
  if (terminal_.value_or(false)) std::fputs("\r\033[K", stderr);
}

void Progress::update(const std::string& name, std::uint64_t done, std::uint64_t total) {
  if (!enabled_ || Clock::now() < next_report_) return;
  if (!terminal_) terminal_ = reaches_terminal();
  next_report_ = Clock::now() + std::chrono::milliseconds(*terminal_ ? 200 : 15000);

  const std::string file = std::filesystem::path(name).filename();
  const std::uint64_t percent = total == 0 ? 0 : std::min<std::uint64_t>(100 * done / total, 100);
  const std::string amount = total == 0 ? readable_bytes(done) : fmt::format("{}%", percent);
  std::string line = fmt::format("reading {}: {}\n", file, amount);
  if (*terminal_) {
    const std::string bar =
        total == 0 ? "" : fmt::format("[{:<25}] ", std::string(percent / 4, '#'));
    line = fmt::format("\rreading {:.30} {}{}\033[K", file, bar, amount);
  }
  std::fputs(line.c_str(), stderr);
}

}  // namespace brink::io
