#pragma once

#include <Kokkos_Bitset.hpp>
#include <cstdint>

#include "brink/primitives/detail/atomics.hpp"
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

namespace detail {

inline constexpr unsigned word_bits = 32;

KOKKOS_INLINE_FUNCTION constexpr SubGroupMask word_mask(std::uint32_t word) {
  return SubGroupMask::from_bits(word, word_bits);
}

KOKKOS_INLINE_FUNCTION constexpr SubGroupMask all_lanes() { return word_mask(~0U); }

KOKKOS_INLINE_FUNCTION constexpr SubGroupMask first_lanes(std::uint32_t count) {
  return word_mask(count < word_bits ? (1U << count) - 1 : ~0U);
}

KOKKOS_INLINE_FUNCTION std::uint32_t word_of(const SubGroupMask& mask) {
  std::uint32_t word = 0;
  mask.extract_bits(word);
  return word;
}

}  // namespace detail

/// The words of a Bitset, which must outlive this view. Bit i is bit i % 32 of word i / 32. `Index`
/// says what the bits stand for, so that another kind of index does not compile.
template <class Index>
class BitmapOf {
 public:
  BitmapOf() = default;
  explicit BitmapOf(const Bitset& bitset)
      : words_(Kokkos::ConstBitset<detail::BitsetWords>::of(bitset)) {}
  KOKKOS_FUNCTION explicit BitmapOf(std::uint32_t* words) : words_(words) {}

  KOKKOS_FUNCTION std::uint32_t* words() const { return words_; }

  /// The bits from `first`, a multiple of 32, on.
  template <class Other = Index>
  KOKKOS_FUNCTION BitmapOf<Other> from(Index first) const {
    return BitmapOf<Other>(word(first));
  }

  /// Other threads may be setting bits.
  KOKKOS_FUNCTION bool test(Index i) const {
    return (detail::load_relaxed(word(i)) >> place(i) & 1) != 0;
  }

  /// As `test`, while no thread changes the bitmap. A GPU may then use its nearest cache.
  KOKKOS_FUNCTION bool test_read_only(Index i) const { return (*word(i) >> place(i) & 1) != 0; }

  /// True for the one thread that flips the bit, as with `Bitset::set`.
  KOKKOS_FUNCTION bool set(const detail::Atomics& atomics, Index i) const {
    return (atomics.fetch_or(word(i), bit(i)) & bit(i)) == 0;
  }

  /// As `set`, but cheaper when the bit is likely to be set already.
  KOKKOS_FUNCTION bool claim(const detail::Atomics& atomics, Index i) const {
    return !test(i) && set(atomics, i);
  }

  KOKKOS_FUNCTION void reset(const detail::Atomics& atomics, Index i) const {
    atomics.fetch_and(word(i), ~bit(i));
  }

  /// Clears the whole word around bit i. Threads may do so at the same time.
  KOKKOS_FUNCTION void clear_word_of(Index i) const { detail::store_relaxed(word(i), 0); }

  /// The word that has bit i, and that bit alone.
  KOKKOS_FUNCTION std::uint32_t* word(Index i) const { return words_ + i / detail::word_bits; }
  KOKKOS_FUNCTION static std::uint32_t bit(Index i) { return 1U << place(i); }

 private:
  KOKKOS_FUNCTION static unsigned place(Index i) { return i % detail::word_bits; }

  std::uint32_t* words_ = nullptr;
};

using Bitmap = BitmapOf<std::uint32_t>;

}  // namespace brink
