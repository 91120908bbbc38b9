#pragma once

#include <cstdint>

#include "brink/comm/traffic.hpp"

namespace brink::detail {

inline TrafficObserver* traffic_observer = nullptr;

inline bool traffic_is_observed() { return traffic_observer != nullptr; }

/// Shows the traffic observer, if there is one, what this rank does for as long as this lives.
class Observed {
 public:
  explicit Observed(Activity activity) : observer_(traffic_observer) {
    if (observer_ != nullptr) observer_->begin(activity);
  }
  ~Observed() {
    if (observer_ != nullptr) observer_->end();
  }
  Observed(const Observed&) = delete;
  Observed& operator=(const Observed&) = delete;

 private:
  TrafficObserver* observer_;
};

void count_sent(int world_rank, std::uint64_t bytes);

}  // namespace brink::detail
