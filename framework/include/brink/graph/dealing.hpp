#pragma once

#include <concepts>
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

  /// A loop over 32-bit numbers can use vector instructions.
  template <std::unsigned_integral Number>
  KOKKOS_FUNCTION Seat seat(Number number) const {
    const Number hand = number >> shift_;
    const auto round = static_cast<std::uint32_t>(by_ranks_.quotient(hand));
    const auto owner = static_cast<std::uint32_t>(hand) - round * ranks_ + first_rank(round);
    return {owner < ranks_ ? owner : owner - ranks_, round << shift_ | within_hand(number)};
  }

  /// Rises with the slot.
  KOKKOS_FUNCTION VertexNumber number(Seat seat) const {
    const std::uint32_t round = seat.slot >> shift_;
    const std::uint32_t first = first_rank(round);
    const std::uint32_t turn = seat.owner + (seat.owner < first ? ranks_ : 0) - first;
    return (std::uint64_t{round} * ranks_ + turn) << shift_ | within_hand(seat.slot);
  }

 private:
  KOKKOS_FUNCTION std::uint32_t first_rank(std::uint32_t round) const {
    const std::uint32_t spread = round * 0x9e3779b9U;
    const std::uint32_t mixed = (spread ^ spread >> 15) * 0x85ebca6bU;
    return static_cast<std::uint32_t>(std::uint64_t{mixed} * ranks_ >> 32);
  }
  KOKKOS_FUNCTION std::uint32_t within_hand(std::uint32_t low_bits) const {
    return low_bits & ((1U << shift_) - 1);
  }

  std::uint32_t ranks_ = 1;
  unsigned shift_ = 0;
  Divider by_ranks_;
};

}  // namespace brink
