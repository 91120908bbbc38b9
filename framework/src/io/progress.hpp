#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace brink::io {

/// Reports a long load on standard error: a bar on a terminal, an occasional line elsewhere.
class Progress {
 public:
  explicit Progress(bool enabled) : enabled_(enabled) {}
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// `total` is 0 where it is not known.
  void update(const std::string& name, std::uint64_t done, std::uint64_t total);

 private:
  using Clock = std::chrono::steady_clock;

  bool enabled_;
  std::optional<bool> terminal_;  // Known from the first report on.
  Clock::time_point next_report_ = Clock::now() + std::chrono::seconds(2);
};

}  // namespace brink::io
