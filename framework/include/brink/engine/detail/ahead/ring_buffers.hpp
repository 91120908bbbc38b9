#pragma once

// A ring buffer from every worker to every worker, itself included, in memory that they all map.
// A worker is a thread of a rank. Each ring has one writer and one reader, so none needs a lock.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>

#include "brink/primitives/detail/prefetch.hpp"

namespace brink::detail {

/// A worker polls all the others, which with more would cost too much.
inline constexpr unsigned most_workers = 64;

/// What one worker tells the others. Only that worker writes it.
struct alignas(128) WorkerStatus {
  /// Of the records between this worker and one other. They wrap around.
  struct Counts {
    std::atomic<std::uint32_t> sent;
    std::atomic<std::uint32_t> received;
  };

  /// At most the priority of any vertex that waits here, or whose messages are still on their way.
  std::atomic<std::uint64_t> least;
  /// How often `least` has fallen.
  std::atomic<std::uint64_t> falls;
  /// The priority of the last batch that it expanded.
  std::atomic<std::uint64_t> sending;
  Counts counts[most_workers];
};

/// The layout of the memory: for each worker its status, and then the rings that it writes.
struct RingMemory {
  /// For all of a worker's rings. With those that it reads, that is a part of its L2 cache.
  static constexpr std::size_t ring_bytes_per_worker = std::size_t{1} << 18;
  static constexpr std::size_t bytes_per_worker = sizeof(WorkerStatus) + ring_bytes_per_worker;

  std::byte* start;
  unsigned workers;

  /// An odd number of cache lines, so that the rings do not all start in one cache set.
  std::size_t ring_bytes() const { return ((ring_bytes_per_worker / workers / 64 - 1) | 1) * 64; }

  WorkerStatus& status(unsigned worker) const {
    return *reinterpret_cast<WorkerStatus*>(start + worker * bytes_per_worker);
  }
  std::byte* ring(unsigned from, unsigned to) const {
    return reinterpret_cast<std::byte*>(&status(from) + 1) + to * ring_bytes();
  }
};

/// One worker's ends of the rings.
template <class Record>
class RingBuffers {
 public:
  /// A `most_records` above 0 limits those in one ring.
  RingBuffers(const RingMemory& memory, unsigned self, std::uint32_t most_records)
      : memory_(memory),
        own_(memory.status(self)),
        self_(self),
        capacity_(memory.ring_bytes() / sizeof(Record)) {
    if (most_records != 0) capacity_ = std::min(capacity_, most_records);
    for (unsigned peer = 0; peer < memory.workers; ++peer) {
      room_[peer] = {ring(self, peer), ring(self, peer) + capacity_};
    }
  }

  /// False if there is no room. Then `publish`, `receive` so that nobody waits for this worker, and
  /// try again.
  bool try_send(unsigned peer, const Record& record) {
    if (room_[peer].next == room_[peer].end && !find_room(peer)) [[unlikely]]
      return false;
    prefetch_to_write(room_[peer].next + written_ahead);
    *room_[peer].next++ = record;
    return true;
  }

  /// Shows the peers what has been sent to them.
  void publish() {
    for (unsigned peer = 0; peer < memory_.workers; ++peer) {
      store_if_changed(own_.counts[peer].sent, sent(peer));
    }
  }

  /// Copies what has come, while `into` has room, and returns that. Sets `sender` to one of those
  /// that it came from. The peers' rings stay full until `acknowledge`.
  std::span<const Record> receive(std::span<Record> into, unsigned& sender) {
    // All the counts and the first records are asked for together, to wait for other cores once.
    std::uint32_t arrived[most_workers];
    for (unsigned peer = 0; peer < memory_.workers; ++peer) {
      const std::uint32_t sent =
          memory_.status(peer).counts[self_].sent.load(std::memory_order_acquire);
      arrived[peer] = sent - received_[peer];
    }
    for (unsigned peer = 0; peer < memory_.workers; ++peer) {
      const std::uint32_t first = next_read_[peer];
      const std::uint32_t end = first + std::min(arrived[peer], prefetched_records);
      for (std::uint32_t i = first; i < end; i += records_per_line) {
        prefetch_to_read(ring(peer, self_) + i);
      }
    }
    // Each call starts with another peer, so that none is left waiting when `into` fills up.
    std::size_t count = 0;
    first_peer_ = first_peer_ + 1 == memory_.workers ? 0 : first_peer_ + 1;
    for (unsigned turn = 0, peer = first_peer_; turn < memory_.workers; ++turn) {
      if (arrived[peer] != 0 && count < into.size()) {
        count += read(sender = peer, arrived[peer], into.subspan(count));
      }
      peer = peer + 1 == memory_.workers ? 0 : peer + 1;
    }
    return into.first(count);
  }

  void acknowledge() {
    for (unsigned peer = 0; peer < memory_.workers; ++peer) {
      store_if_changed(own_.counts[peer].received, received_[peer]);
    }
  }

  /// Notes what has been sent so far, for `is_acknowledged`.
  void set_checkpoint() {
    for (unsigned peer = 0; peer < memory_.workers; ++peer) checkpoint_[peer] = sent(peer);
  }
  /// Whether all that was sent before the checkpoint has been acknowledged.
  bool is_acknowledged() const {
    bool all = true;
    for (unsigned peer = 0; peer < memory_.workers; ++peer) {
      all &= static_cast<std::int32_t>(acknowledged_by(peer) - checkpoint_[peer]) >= 0;
    }
    return all;
  }

  /// The records so far.
  std::uint64_t sent(unsigned peer) const {
    return earlier_laps_[peer] + (room_[peer].next - ring(self_, peer));
  }

 private:
  static constexpr std::uint32_t records_per_line = std::max<std::size_t>(64 / sizeof(Record), 1);
  /// The processor's own prefetcher takes over after these.
  static constexpr std::uint32_t prefetched_records = 8 * records_per_line;

  /// A line of a ring was last in its reader's cache, and a store that waits for it holds up
  /// others.
  static constexpr std::uint32_t written_ahead = 3 * records_per_line;

  struct Room {
    Record* next;
    Record* end;
  };

  /// A needless store would take the cache line from those who poll it.
  static void store_if_changed(std::atomic<std::uint32_t>& count, std::uint32_t value) {
    if (count.load(std::memory_order_relaxed) != value)
      count.store(value, std::memory_order_release);
  }

  Record* ring(unsigned from, unsigned to) const {
    return reinterpret_cast<Record*>(memory_.ring(from, to));
  }

  std::uint32_t acknowledged_by(unsigned peer) const {
    return memory_.status(peer).counts[self_].received.load(std::memory_order_acquire);
  }

  __attribute__((noinline)) bool find_room(unsigned peer) {
    Record* const first = ring(self_, peer);
    Room& room = room_[peer];
    if (room.next == first + capacity_) {
      earlier_laps_[peer] += capacity_;
      room.next = first;
    }
    const std::uint32_t unread = sent(peer) - acknowledged_by(peer);
    room.end = room.next + std::min<std::size_t>(capacity_ - unread, first + capacity_ - room.next);
    return room.end != room.next;
  }

  /// Stops at the end of the ring. The next call takes the rest.
  std::size_t read(unsigned peer, std::uint32_t arrived, std::span<Record> into) {
    std::uint32_t& next = next_read_[peer];
    const std::size_t count =
        std::min<std::size_t>(std::min(arrived, capacity_ - next), into.size());
    std::copy_n(ring(peer, self_) + next, count, into.data());
    next = next + count == capacity_ ? 0 : next + count;
    received_[peer] += count;
    return count;
  }

  RingMemory memory_;
  WorkerStatus& own_;
  unsigned self_;
  unsigned first_peer_ = 0;
  std::uint32_t capacity_;
  Room room_[most_workers];
  std::uint64_t earlier_laps_[most_workers] = {};
  std::uint32_t checkpoint_[most_workers] = {};
  std::uint32_t received_[most_workers] = {};
  std::uint32_t next_read_[most_workers] = {};
};

}  // namespace brink::detail
