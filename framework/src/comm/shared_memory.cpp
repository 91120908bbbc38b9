#include "comm/shared_memory.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <random>

#include "brink/primitives/detail/spin.hpp"
#include "comm/mpi_check.hpp"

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
  std::string name = fmt::format("/brink-{}-{}", getpid(), std::random_device()());
  int file = comm.is_root() ? shm_open(name.c_str(), O_RDWR | O_CREAT | O_EXCL, 0600) : -1;
  if (file < 0) name.clear();
  comm.broadcast(name);
  if (name.empty()) return nullptr;
  if (!comm.is_root()) file = shm_open(name.c_str(), O_RDWR, 0);
  comm.barrier();
  if (comm.is_root()) shm_unlink(name.c_str());

  // Reserving the pages now turns a full /dev/shm into a refusal, and not into a SIGBUS later.
  const std::size_t share = 2 * buffer_size(comm.size());
  void* memory = MAP_FAILED;
  if (file >= 0 && posix_fallocate(file, comm.rank() * share, share) == 0) {
    memory = mmap(nullptr, comm.size() * share, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  }
  if (file >= 0) close(file);
  std::unique_ptr<SharedMemoryTransport> transport;
  if (memory != MAP_FAILED) {
    transport = std::make_unique<SharedMemoryTransport>(comm, static_cast<std::byte*>(memory),
                                                        message_limit);
  }
  if (comm.any(transport == nullptr)) return nullptr;
  return transport;
}

SharedMemoryTransport::SharedMemoryTransport(const Comm& comm, std::byte* memory,
                                             std::size_t message_limit)
    : memory_(memory), message_limit_(message_limit), rank_(comm.rank()), ranks_(comm.size()) {}

SharedMemoryTransport::~SharedMemoryTransport() {
  munmap(memory_, 2 * buffer_size(ranks_) * ranks_);
}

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
  return {published.size, published.piggyback, data};
}

}  // namespace brink::detail
