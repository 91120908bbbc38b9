#pragma once

#include <cstdint>

#include "brink/primitives/bitmap.hpp"
#include "brink/primitives/detail/array.hpp"

namespace brink {

/// Hands out the slots of a bounded pool to any number of threads, without a lock.
class SlotAllocator {
 public:
  static constexpr std::uint32_t exhausted = ~std::uint32_t{0};

  explicit SlotAllocator(std::uint32_t slots = 0) : taken_(slots) {}

  KOKKOS_FUNCTION std::uint32_t size() const { return taken_.size(); }

  /// A free slot near `hint`, or `exhausted` once every block has been seen full. `direction` is
  /// one of Bitset's scan directions.
  KOKKOS_FUNCTION std::uint32_t acquire(std::uint32_t hint, unsigned direction = 0) const {
    if (size() == 0) return exhausted;
    hint %= size();  // The Bitset does not check its hints.
    for (unsigned full_blocks = 0; full_blocks < taken_.max_hint();) {
      const auto found = taken_.find_any_unset_near(hint, direction);
      if (found.first && taken_.set(found.second)) return found.second;
      if (!found.first) ++full_blocks;
      hint = found.second;
    }
    return exhausted;
  }

  KOKKOS_FUNCTION void release(std::uint32_t slot) const { taken_.reset(slot); }

  /// A traversal does this at every step, where the fences of `Bitset::reset` would show.
  void release_all() { detail::clear_few(Bitmap(taken_).words(), taken_.max_hint()); }

 private:
  Bitset taken_;
};

}  // namespace brink
