#include "profile/clock.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace brink::detail {

ClockReading compare_clocks(const Comm& comm, const std::function<double()>& now) {
  constexpr int rounds = 8;
  double least = std::numeric_limits<double>::lowest();
  double most = std::numeric_limits<double>::max();
  for (int round = 0; round < rounds; ++round) {
    // Rank 0 reads its clock after this rank enters the barrier and before the broadcast arrives.
    const double before = now();
    comm.barrier();
    double root = now();
    comm.broadcast(root);
    least = std::max(least, root - now());
    most = std::min(most, root - before);
  }
  const bool same_clock = least <= 0 && 0 <= most;
  return {now(), same_clock ? 0 : (least + most) / 2};
}

double on_root_clock(double local, const ClockReading& first, const ClockReading& last) {
  const double progress = (local - first.local) / (last.local - first.local);
  return local + std::lerp(first.offset, last.offset, std::clamp(progress, 0.0, 1.0));
}

}  // namespace brink::detail
