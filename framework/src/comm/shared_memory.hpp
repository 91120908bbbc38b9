#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "brink/comm/comm.hpp"

namespace brink::detail {

/// An all-to-all among the ranks of one node, through memory that they all map. For short messages
/// it is several times faster than MPI. In a round, every rank publishes a message for every other
/// and then reads theirs. Rounds alternate between two buffers, so a buffer is written again only
/// once all ranks have finished reading it.
class SharedMemoryTransport {
 public:
  /// A message this short travels in the cache line that announces it.
  static constexpr std::size_t inline_bytes = 32;

  struct Message {
    std::uint64_t size;
    Piggyback piggyback;
    const std::byte* data;  ///< Null if the buffer had no room, and MPI must carry the bytes.
  };

  /// Collective. Null unless all ranks can map the same memory.
  static std::unique_ptr<SharedMemoryTransport> open(const Comm& comm, std::size_t message_limit);

  SharedMemoryTransport(const Comm& comm, std::shared_ptr<std::byte> memory,
                        std::size_t message_limit);

  void begin_round();
  /// Call it once a round for each other rank. False if the bytes did not fit.
  bool publish(int peer, ConstBytes bytes, const Piggyback& piggyback);
  /// Waits for `peer` to publish in this round. The data stays valid until the next round.
  Message read(int peer, MPI_Comm to_progress) const;

 private:
  static constexpr std::uint32_t not_here = ~std::uint32_t{0};

  struct alignas(64) Header {
    std::atomic<std::uint32_t> round;
    std::uint32_t offset;  ///< Of the bytes in the sender's buffer, or `not_here`.
    std::uint64_t size;
    Piggyback piggyback;
    std::byte data[inline_bytes];
  };
  static_assert(sizeof(Header) == 64);

  static std::size_t buffer_size(int ranks);
  std::byte* buffer(int rank) const {
    return memory_.get() + (2 * rank + round_ % 2) * buffer_size(ranks_);
  }
  Header& header(int from, int to) const { return reinterpret_cast<Header*>(buffer(from))[to]; }

  std::shared_ptr<std::byte> memory_;
  std::size_t message_limit_;
  int rank_;
  int ranks_;
  std::uint32_t round_ = 0;
  std::size_t used_ = 0;
  ConstBytes last_copied_;
};

}  // namespace brink::detail
