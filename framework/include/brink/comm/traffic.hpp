#pragma once

#include <cstdint>

namespace brink {

/// A rank in a collective either waits for other ranks, or moves the bytes of an exchange. All of a
/// reduction, broadcast or gather counts as waiting.
enum class Activity { wait, move };

/// Sees this process's communication, and adds none of its own: other ranks need not have one.
class TrafficObserver {
 public:
  virtual ~TrafficObserver() = default;
  /// Activities do not nest.
  virtual void begin(Activity activity) = 0;
  virtual void end() = 0;
  /// The receiver is given by its rank in `MPI_COMM_WORLD`.
  virtual void sent(int world_rank, std::uint64_t bytes) = 0;
};

/// Installs an observer, or with nullptr removes it.
void observe_traffic(TrafficObserver* observer);

/// The payload that this process has sent to other ranks so far, reductions aside.
std::uint64_t bytes_sent();

}  // namespace brink
