#include "comm/shared_memory.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "brink/primitives/detail/spin.hpp"
#include "comm/mpi_check.hpp"
#include "comm/shared_mapping.hpp"

namespace brink::detail {

std::size_t SharedMemoryTransport::buffer_size(int ranks) {
  // A little over a mebibyte, which is about what a core's cache holds. For longer messages MPI is
  // as fast.
  constexpr std::size_t payload_bytes = std::size_t{17} << 16;
  return ranks * sizeof(Header) + payload_bytes;
}

std::unique_ptr<SharedMemoryTransport> SharedMemoryTransport::open(const Comm& comm,
                                                                   std::size_t message_limit) {
  if (comm.size() == 1 || comm.node().size() != comm.size()) return nullptr;
  auto memory = map_on_node(comm, 2 * buffer_size(comm.size()));
  if (!memory) return nullptr;
  return std::make_unique<SharedMemoryTransport>(comm, std::move(memory), message_limit);
}

SharedMemoryTransport::SharedMemoryTransport(const Comm& comm, std::shared_ptr<std::byte> memory,
                                             std::size_t message_limit)
    : memory_(std::move(memory)),
      message_limit_(message_limit),
      rank_(comm.rank()),
      ranks_(comm.size()) {}

void SharedMemoryTransport::begin_round() {
  ++round_;
  used_ = ranks_ * sizeof(Header);
  last_copied_ = {};
}

bool SharedMemoryTransport::publish(int peer, ConstBytes bytes, const Piggyback& piggyback) {
  Header& published = header(rank_, peer);
  // An allgather sends the same bytes to every rank, and they are copied once.
  const bool repeats = bytes.data() == last_copied_.data() && bytes.size() == last_copied_.size();
  bool fits = true;
  if (bytes.size() <= inline_bytes) {
    std::copy(bytes.begin(), bytes.end(), published.data);
  } else if (!repeats) {
    fits = bytes.size() <= std::min(message_limit_, buffer_size(ranks_) - used_);
    if (fits) {
      std::memcpy(buffer(rank_) + used_, bytes.data(), bytes.size());
      used_ += bytes.size();
      last_copied_ = bytes;
    }
  }
  published.offset = fits ? used_ - last_copied_.size() : not_here;
  published.size = bytes.size();
  published.piggyback = piggyback;
  published.round.store(round_, std::memory_order_release);
  __builtin_prefetch(&header(peer, rank_));
  return fits;
}

SharedMemoryTransport::Message SharedMemoryTransport::read(int peer, MPI_Comm to_progress) const {
  const Header& published = header(peer, rank_);
  spin_until([&] { return published.round.load(std::memory_order_acquire) == round_; },
             [&] {
               // The peer may be waiting for a transfer that moves only while this rank is in MPI.
               int waiting = 0;
               check_mpi(MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, to_progress, &waiting,
                                    MPI_STATUS_IGNORE));
             });
  const std::byte* const data = published.size <= inline_bytes ? published.data
                                : published.offset != not_here ? buffer(peer) + published.offset
                                                               : nullptr;
  // The caller reads all headers before any bytes, so the trips to the other cores overlap.
  constexpr std::uint64_t prefetched_bytes = 512;
  for (std::uint64_t at = 0; data != nullptr && at < std::min(published.size, prefetched_bytes);
       at += 64) {
    __builtin_prefetch(data + at);
  }
  return {published.size, published.piggyback, data};
}

}  // namespace brink::detail
