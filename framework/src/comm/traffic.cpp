#include "brink/comm/traffic.hpp"

#include "comm/observed.hpp"

namespace brink {
namespace {

TrafficObserver* current_observer = nullptr;
std::uint64_t total_sent = 0;

}  // namespace

void observe_traffic(TrafficObserver* observer) { current_observer = observer; }

std::uint64_t bytes_sent() { return total_sent; }

namespace detail {

ObservedCollective::ObservedCollective(MPI_Comm comm) : observer_(current_observer) {
  if (observer_ == nullptr) return;
  observer_->enter("wait");
  MPI_Barrier(comm);
  observer_->leave();
  observer_->enter("move");
}

ObservedCollective::~ObservedCollective() {
  if (observer_ != nullptr) observer_->leave();
}

void count_sent(int peer, std::uint64_t bytes) {
  total_sent += bytes;
  if (current_observer != nullptr) current_observer->sent(peer, bytes);
}

}  // namespace detail
}  // namespace brink
