#pragma once

#include <chrono>

#include "brink/comm/comm.hpp"

namespace brink::detail {

inline double seconds_at(std::chrono::steady_clock::time_point time) {
  return std::chrono::duration<double>(time.time_since_epoch()).count();
}

inline double seconds_now() { return seconds_at(std::chrono::steady_clock::now()); }

/// At the local time `local`, rank 0's clock was `offset` ahead.
struct ClockReading {
  double local = 0;
  double offset = 0;
};

/// Collective. `now` is this rank's clock.
ClockReading compare_clocks(const Comm& comm, const std::function<double()>& now = seconds_now);

/// Rank 0's time at a local time. Two readings allow for clocks that drift apart.
double on_root_clock(double local, const ClockReading& first, const ClockReading& last);

}  // namespace brink::detail
