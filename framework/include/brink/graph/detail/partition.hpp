#pragma once

#include <concepts>
#include <cstdint>

#include "brink/graph/detail/indices.hpp"
#include "brink/io/vertex_number.hpp"
#include "brink/primitives/detail/arithmetic.hpp"

namespace brink::detail {

struct OwnerAndSlot {
  std::uint32_t owner;
  Slot slot;
};

/// Gives the ranks blocks of 2^shift vertex numbers in turn, so that finding an owner needs no
/// table. Each cycle starts at a pseudo-random rank, which evens out any pattern in the numbers.
class BlockCyclicPartition {
 public:
  BlockCyclicPartition() = default;
  BlockCyclicPartition(std::uint32_t ranks, unsigned shift)
      : ranks_(ranks), shift_(shift), by_ranks_(ranks) {}

  /// The builder chooses those where neighbours have numbers close together.
  bool has_long_blocks() const { return shift_ != 0; }

  /// The slots that a rank needs for the numbers below `count`.
  std::uint64_t slots(std::uint64_t count) const {
    return divide_up(count, std::uint64_t{ranks_} << shift_) << shift_;
  }

  /// A loop over 32-bit numbers can use vector instructions.
  template <std::unsigned_integral Number>
  KOKKOS_FUNCTION OwnerAndSlot locate(Number number) const {
    const Number block = number >> shift_;
    const auto cycle = static_cast<std::uint32_t>(by_ranks_.quotient(block));
    const auto owner = static_cast<std::uint32_t>(block) - cycle * ranks_ + first_rank(cycle);
    return {owner < ranks_ ? owner : owner - ranks_, Slot{cycle << shift_ | within_block(number)}};
  }

  /// The inverse of `locate`. On one owner, a higher slot has a higher number.
  KOKKOS_FUNCTION VertexNumber number(OwnerAndSlot place) const {
    const std::uint32_t cycle = place.slot >> shift_;
    const std::uint32_t first = first_rank(cycle);
    const std::uint32_t turn = place.owner + (place.owner < first ? ranks_ : 0) - first;
    return (std::uint64_t{cycle} * ranks_ + turn) << shift_ | within_block(place.slot);
  }

 private:
  KOKKOS_FUNCTION std::uint32_t first_rank(std::uint32_t cycle) const {
    const std::uint32_t spread = cycle * 0x9e3779b9U;
    const std::uint32_t mixed = (spread ^ spread >> 15) * 0x85ebca6bU;
    return static_cast<std::uint32_t>(std::uint64_t{mixed} * ranks_ >> 32);
  }
  KOKKOS_FUNCTION std::uint32_t within_block(std::uint32_t low_bits) const {
    return low_bits & ((1U << shift_) - 1);
  }

  std::uint32_t ranks_ = 1;
  unsigned shift_ = 0;
  Divider by_ranks_;
};

}  // namespace brink::detail
