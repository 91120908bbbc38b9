#pragma once

#include <algorithm>
#include <chrono>

namespace brink::app {

/// When a long job saves without being asked, by this rank's clock.
class SaveSchedule {
 public:
  explicit SaveSchedule(double interval) : interval_(interval) {}

  /// Call wherever the job could answer a signal.
  void could_stop() {
    longest_step_ = std::max(longest_step_, seconds_since(last_chance_));
    last_chance_ = Clock::now();
  }

  /// mpirun kills its ranks a second after SIGTERM. A job that could not end its step and save
  /// in half of that saves ahead, as often as it can for a twentieth of its time.
  bool is_due() const {
    const bool too_slow_to_stop = longest_step_ + save_seconds_ > 0.5;
    return unsaved_seconds() >= interval_ ||
           (too_slow_to_stop && unsaved_seconds() >= 20 * save_seconds_);
  }

  double unsaved_seconds() const { return seconds_since(last_save_); }

  template <class Save>
  void save(Save write) {
    const auto start = Clock::now();
    write();
    save_seconds_ = seconds_since(start);
    longest_step_ = 0;
    last_save_ = last_chance_ = Clock::now();
  }

 private:
  using Clock = std::chrono::steady_clock;

  static double seconds_since(Clock::time_point then) {
    return std::chrono::duration<double>(Clock::now() - then).count();
  }

  double interval_;
  double longest_step_ = 0;
  double save_seconds_ = 0;
  Clock::time_point last_save_ = Clock::now();
  Clock::time_point last_chance_ = last_save_;
};

}  // namespace brink::app
