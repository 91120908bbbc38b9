#pragma once

#include <cstdint>

namespace brink {

/// Sees this process's communication. While one is installed, on all ranks or on none, every
/// collective first waits for its ranks in a phase "wait" and then works in a phase "move".
class TrafficObserver {
 public:
  virtual ~TrafficObserver() = default;
  virtual void enter(const char* phase) = 0;
  virtual void leave() = 0;
  /// `peer` is a rank of the Comm that was made from the user's communicator.
  virtual void sent(int peer, std::uint64_t bytes) = 0;
};

/// Installs an observer, or with nullptr removes it.
void observe_traffic(TrafficObserver* observer);

/// The payload that this process has sent to other ranks so far, reductions aside.
std::uint64_t bytes_sent();

}  // namespace brink
