#pragma once

// How workers that never meet learn the least priority of all work, and when there is none left.
//
// Each publishes a lower bound for its own work. A sender's bound covers its messages until they
// are acknowledged, and a receiver lowers its own before it acknowledges them. So at every moment
// some bound covers each piece of work.

#include <utility>

#include "brink/engine/detail/ahead/ring_buffers.hpp"
#include "brink/engine/detail/bucket_queue.hpp"

namespace brink::detail {

class LeastPriority {
 public:
  LeastPriority(const RingMemory& memory, unsigned self)
      : memory_(memory), own_(memory.status(self)) {}

  /// Call it before a batch's first message.
  void begin_batch(std::uint64_t priority) {
    own_.sending.store(priority, std::memory_order_relaxed);
    since_checkpoint_ = min(since_checkpoint_, priority);
  }

  /// Stops covering the messages that have been acknowledged. Call it between batches.
  template <class Rings>
  void retire_batches(Rings& rings) {
    while (min(before_checkpoint_, since_checkpoint_) != no_priority && rings.is_acknowledged()) {
      before_checkpoint_ = std::exchange(since_checkpoint_, no_priority);
      rings.set_checkpoint();
    }
  }

  /// `waiting` is the least priority in this worker's queue.
  void publish(std::uint64_t waiting) {
    const std::uint64_t least = min(waiting, min(before_checkpoint_, since_checkpoint_));
    if (least == published_) return;
    own_.least.store(least, std::memory_order_release);
    if (least < published_) own_.falls.store(++falls_, std::memory_order_release);
    published_ = least;
  }

  /// Of all workers, or the last such value. Reading one bound after another can miss work that
  /// moves meanwhile, but then a bound has fallen. That is checked for the end of the work, and
  /// always if the value must be `exact`.
  std::uint64_t of_all(bool exact) {
    std::uint64_t least = no_priority;
    std::uint64_t falls = 0;
    for (unsigned worker = 0; worker < memory_.workers; ++worker) {
      falls += memory_.status(worker).falls.load(std::memory_order_acquire);
      least = min(least, memory_.status(worker).least.load(std::memory_order_acquire));
    }
    if (least == of_all_ || !(exact || least == no_priority)) return of_all_ = least;
    for (unsigned worker = 0; worker < memory_.workers; ++worker) {
      falls -= memory_.status(worker).falls.load(std::memory_order_acquire);
    }
    return falls == 0 ? of_all_ = least : of_all_;
  }

 private:
  RingMemory memory_;
  WorkerStatus& own_;
  std::uint64_t published_ = 0;
  std::uint64_t falls_ = 0;
  std::uint64_t of_all_ = 0;
  // The least priorities of the batches whose messages may still be on their way.
  std::uint64_t before_checkpoint_ = no_priority;
  std::uint64_t since_checkpoint_ = no_priority;
};

}  // namespace brink::detail
