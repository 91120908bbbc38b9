#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "brink/comm/comm.hpp"

namespace brink::detail {

/// Memory in which the ranks of one node pin messages for each other, several times faster than
/// MPI sends them. In a round every rank pins, and then reads from every other. Rounds alternate
/// between two sides, so a side is written again only once all have finished reading it.
///
/// It is no MPI window, since freeing one waits for all ranks: an exception on one would hang.
class Board {
 public:
  /// Collective. Null unless all ranks can map the same memory.
  static std::unique_ptr<Board> open(const Comm& comm, std::size_t message_limit);

  Board(const Comm& comm, std::byte* memory, std::size_t message_limit);
  ~Board();
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  /// Begins a round, with `message(peer)` for each other rank.
  void pin(const std::function<ConstBytes(int)>& message);
  /// False if there was no room for this round's message to `peer`.
  bool pinned_for(int peer) const { return note(rank_, peer).length != too_long; }
  /// Waits for `peer` to reach this round, and returns its message if there was room for it.
  std::optional<ConstBytes> read(int peer, MPI_Comm to_progress) const;

  /// A message this short takes none of the room.
  static constexpr std::size_t note_text = 48;

 private:
  static constexpr std::uint32_t too_long = ~std::uint32_t{0};

  struct alignas(64) Note {
    std::atomic<std::uint64_t> round;
    std::uint32_t length;
    std::uint32_t place;
    std::byte text[note_text];
  };

  static std::size_t side_size(int ranks);
  std::byte* side(int rank) const { return memory_ + (2 * rank + round_ % 2) * side_size(ranks_); }
  Note& note(int from, int to) const { return reinterpret_cast<Note*>(side(from))[to]; }

  std::byte* memory_;
  std::size_t message_limit_;
  int rank_;
  int ranks_;
  std::uint64_t round_ = 0;
};

}  // namespace brink::detail
