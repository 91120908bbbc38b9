#include "brink/comm/traffic.hpp"

#include "comm/observed.hpp"

namespace brink {
namespace {

std::uint64_t total_sent = 0;

}  // namespace

void observe_traffic(TrafficObserver* observer) { detail::traffic_observer = observer; }

std::uint64_t bytes_sent() { return total_sent; }

void detail::count_sent(int world_rank, std::uint64_t bytes) {
  total_sent += bytes;
  if (traffic_is_observed()) traffic_observer->sent(world_rank, bytes);
}

}  // namespace brink
