#pragma once

#include <Kokkos_Bitset.hpp>
#include <cstdint>

#include "brink/primitives/array.hpp"
#include "brink/primitives/atomics.hpp"
#include "brink/primitives/sub_group_mask.hpp"

namespace brink::detail {
struct BitsetWords;
}

/// A Bitset keeps its words private but befriends every ConstBitset, so this one can read them.
/// Working by the word is what makes pulling fast, and lets MPI move a set.
template <>
class Kokkos::ConstBitset<brink::detail::BitsetWords> {
 public:
  template <class Device>
  static unsigned* of(const Bitset<Device>& bitset) {
    return bitset.m_blocks.data();
  }
};

namespace brink {

using Bitset = Kokkos::Bitset<ExecutionSpace>;

inline constexpr unsigned word_bits = 32;

KOKKOS_INLINE_FUNCTION constexpr SubGroupMask word_mask(std::uint32_t word) {
  return SubGroupMask::from_bits(word, word_bits);
}

KOKKOS_INLINE_FUNCTION constexpr SubGroupMask first_lanes(std::uint32_t count) {
  return word_mask(count < word_bits ? (1U << count) - 1 : ~0U);
}

KOKKOS_INLINE_FUNCTION std::uint32_t word_of(const SubGroupMask& mask) {
  std::uint32_t word = 0;
  mask.extract_bits(word);
  return word;
}

/// The words of a Bitset, which must outlive this view. Bit i is bit i % 32 of word i / 32.
class Bitmap {
 public:
  Bitmap() = default;
  explicit Bitmap(const Bitset& bitset)
      : words_(Kokkos::ConstBitset<detail::BitsetWords>::of(bitset)) {}

  KOKKOS_FUNCTION std::uint32_t* words() const { return words_; }

  /// The bits from `first`, a multiple of 32, on.
  KOKKOS_FUNCTION Bitmap from(std::uint32_t first) const {
    Bitmap rest = *this;
    rest.words_ += first / word_bits;
    return rest;
  }

  KOKKOS_FUNCTION bool test(std::uint32_t i) const {
    return (words_[i / word_bits] >> (i % word_bits) & 1) != 0;
  }

  /// True for the one thread that flips the bit, as with `Bitset::set`.
  KOKKOS_FUNCTION bool set(const Atomics& atomics, std::uint32_t i) const {
    const std::uint32_t bit = 1U << (i % word_bits);
    return (atomics.fetch_or(words_ + i / word_bits, bit) & bit) == 0;
  }

  /// As `set`, but cheaper when the bit is likely to be set already.
  KOKKOS_FUNCTION bool claim(const Atomics& atomics, std::uint32_t i) const {
    return !test(i) && set(atomics, i);
  }

  /// Clears the whole word around bit i. Threads may do so at the same time.
  KOKKOS_FUNCTION void clear_word_of(std::uint32_t i) const { words_[i / word_bits] = 0; }

 private:
  std::uint32_t* words_ = nullptr;
};

}  // namespace brink
