#pragma once

#include <cstdint>

#include "brink/io/edge_block.hpp"
#include "brink/primitives/arithmetic.hpp"

namespace brink {

struct Seat {
  std::uint32_t owner;
  std::uint32_t slot;
};

/// Deals vertex numbers to the ranks like cards, 2^shift at a time, so that finding an owner needs
/// no table. Each round starts at a random rank, which evens out any pattern in the numbers.
class Dealing {
 public:
  Dealing() = default;
  Dealing(std::uint32_t ranks, unsigned shift) : ranks_(ranks), shift_(shift), by_ranks_(ranks) {}

  /// The slots that a rank needs for the numbers below `count`.
  std::uint64_t slots(std::uint64_t count) const {
    return divide_up(count, std::uint64_t{ranks_} << shift_) << shift_;
  }

  KOKKOS_FUNCTION Seat seat(VertexNumber number) const {
    const std::uint64_t hand = number >> shift_;
    const std::uint64_t round = by_ranks_.quotient(hand);
    const auto owner = static_cast<std::uint32_t>(hand - round * ranks_) + first_rank(round);
    return {owner < ranks_ ? owner : owner - ranks_,
            static_cast<std::uint32_t>(round << shift_ | within_hand(number))};
  }

  /// Rises with the slot.
  KOKKOS_FUNCTION VertexNumber number(Seat seat) const {
    const std::uint64_t round = seat.slot >> shift_;
    const std::uint32_t first = first_rank(round);
    const std::uint32_t turn = seat.owner + (seat.owner < first ? ranks_ : 0) - first;
    return (round * ranks_ + turn) << shift_ | within_hand(seat.slot);
  }

 private:
  KOKKOS_FUNCTION std::uint32_t first_rank(std::uint64_t round) const {
    const std::uint64_t mixed = round * 0x9e3779b97f4a7c15;
    return static_cast<std::uint32_t>(((mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9 >> 32) * ranks_ >>
                                      32);
  }
  KOKKOS_FUNCTION std::uint64_t within_hand(std::uint64_t n) const {
    return n & ((std::uint64_t{1} << shift_) - 1);
  }

  std::uint32_t ranks_ = 1;
  unsigned shift_ = 0;
  Divider by_ranks_;
};

}  // namespace brink
