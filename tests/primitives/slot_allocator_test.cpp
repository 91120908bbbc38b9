#include "brink/primitives/slot_allocator.hpp"

#include <algorithm>
#include <numeric>

#include "support/catch.hpp"

using namespace brink;

namespace {

std::vector<std::uint32_t> acquire_sorted(const SlotAllocator& pool, std::uint32_t count,
                                          unsigned direction) {
  const auto slots = detail::allocate<std::uint32_t>("slots", count);
  detail::for_each_index(
      "acquire", count,
      KOKKOS_LAMBDA(std::uint64_t i) { slots[i] = pool.acquire(i * 2654435761U, direction); });
  std::vector<std::uint32_t> sorted = detail::to_host(slots);
  std::ranges::sort(sorted);
  return sorted;
}

void release(const SlotAllocator& pool, std::uint32_t slot) {
  detail::for_each_index("release", 1, KOKKOS_LAMBDA(std::uint64_t) { pool.release(slot); });
}

/// Sets every third bit twice over, once through each interface, and counts the winners.
std::uint64_t race_for_bits(const Bitset& bitset) {
  const Bitmap bitmap(bitset);
  const detail::Atomics atomics;
  const auto wins = detail::filled<std::uint64_t>("wins", 1, 0);
  detail::for_each_index(
      "race", 2 * detail::divide_up(bitset.size(), 3), KOKKOS_LAMBDA(std::uint64_t i) {
        if (i % 2 == 0 ? bitset.set(i / 2 * 3) : bitmap.set(atomics, i / 2 * 3))
          atomics.fetch_add(&wins[0], 1);
      });
  return detail::value_on_host(wins.data());
}

}  // namespace

TEST_CASE("each slot is given once, and then the pool is exhausted") {
  const std::uint32_t size = GENERATE(0, 1, 31, 32, 33, 1000);
  const unsigned direction = GENERATE(0, 1, 2, 3);
  SlotAllocator pool(size);
  std::vector<std::uint32_t> expected(size + 5, SlotAllocator::exhausted);
  std::iota(expected.begin(), expected.begin() + size, 0);
  CHECK(acquire_sorted(pool, size + 5, direction) == expected);
  if (size == 0) return;

  release(pool, size / 2);
  CHECK(acquire_sorted(pool, 2, direction) == std::vector{size / 2, SlotAllocator::exhausted});
  pool.release_all();
  CHECK(acquire_sorted(pool, size + 5, direction) == expected);
}

TEST_CASE("a Bitmap's words are its Bitset's") {
  const Bitset bitset(100);
  CHECK(race_for_bits(bitset) == 34);
  CHECK(bitset.count() == 34);
  CHECK(detail::to_host(Bitmap(bitset).words(), 4) ==
        std::vector<std::uint32_t>{0x49249249, 0x92492492, 0x24924924, 0x9});
}
