#include "comm/board.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <random>

#include "brink/primitives/spin.hpp"

namespace brink::detail {

// A round of the engine's default message pool fits.
std::size_t Board::side_size(int ranks) { return ranks * sizeof(Note) + (std::size_t{17} << 16); }

std::unique_ptr<Board> Board::open(const Comm& comm, std::size_t message_limit) {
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
  const std::size_t share = 2 * side_size(comm.size());
  void* memory = MAP_FAILED;
  if (file >= 0 && posix_fallocate(file, comm.rank() * share, share) == 0) {
    memory = mmap(nullptr, comm.size() * share, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  }
  if (file >= 0) close(file);
  std::unique_ptr<Board> board;
  if (memory != MAP_FAILED) {
    board = std::make_unique<Board>(comm, static_cast<std::byte*>(memory), message_limit);
  }
  if (comm.any(board == nullptr)) return nullptr;
  return board;
}

Board::Board(const Comm& comm, std::byte* memory, std::size_t message_limit)
    : memory_(memory), message_limit_(message_limit), rank_(comm.rank()), ranks_(comm.size()) {}

Board::~Board() { munmap(memory_, 2 * side_size(ranks_) * ranks_); }

void Board::pin(const std::function<ConstBytes(int)>& message) {
  ++round_;
  std::size_t used = ranks_ * sizeof(Note);
  ConstBytes last;  // The same bytes for many ranks are pinned once.
  for (int peer = 0; peer < ranks_; ++peer) {
    if (peer == rank_) continue;
    const ConstBytes bytes = message(peer);
    Note& pinned = note(rank_, peer);
    const bool repeats = bytes.data() == last.data() && bytes.size() == last.size();
    const bool fits = bytes.size() <= note_text || repeats ||
                      bytes.size() <= std::min(message_limit_, side_size(ranks_) - used);
    if (bytes.size() <= note_text) {
      std::ranges::copy(bytes, pinned.text);
    } else if (fits && !repeats) {
      std::ranges::copy(last = bytes, side(rank_) + used);
      used += bytes.size();
    }
    pinned.length = fits ? bytes.size() : too_long;
    pinned.place = used - last.size();
    pinned.round.store(round_, std::memory_order_release);
  }
  for (int peer = 0; peer < ranks_; ++peer) __builtin_prefetch(&note(peer, rank_));
}

std::optional<ConstBytes> Board::read(int peer, MPI_Comm to_progress) const {
  const Note& pinned = note(peer, rank_);
  spin_until([&] { return pinned.round.load(std::memory_order_acquire) == round_; },
             [&] {
               // The peer may be waiting for a transfer that moves only while this rank is in MPI.
               int waiting = 0;
               MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, to_progress, &waiting, MPI_STATUS_IGNORE);
             });
  if (pinned.length == too_long) return {};
  return ConstBytes(pinned.length <= note_text ? pinned.text : side(peer) + pinned.place,
                    pinned.length);
}

}  // namespace brink::detail
