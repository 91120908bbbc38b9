// Kokkos Kernels sorts a row on a CPU four bits at a time, which takes three times as long as this.

#include "graph/build/cpu_sort.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>
#include <utility>

namespace brink::detail {
namespace {

constexpr std::size_t few_keys = 48;
constexpr unsigned most_digit_bits = 12;

/// Puts each key after as many as are less, with no branch that depends on the keys.
void sort_by_rank(std::span<std::uint32_t> keys) {
  // Signed, since every x86-64 has a vector comparison only for those.
  constexpr std::uint32_t sign = 1U << 31;
  std::array<std::int32_t, few_keys> copy;
  copy.fill(std::numeric_limits<std::int32_t>::max());
  std::ranges::transform(keys, copy.begin(), [](std::uint32_t key) { return key ^ sign; });
  std::array<std::uint8_t, few_keys> repeats{};
  for (const std::int32_t key : std::span(copy).first(keys.size())) {
    std::uint32_t rank = 0;
    for (const std::int32_t other : copy) rank += other < key ? 1 : 0;
    keys[rank + repeats[rank]++] = key ^ sign;
  }
}

template <unsigned passes>
void sort_by_digits(std::span<std::uint32_t> keys, std::uint32_t* spare, unsigned key_bits) {
  const unsigned digit_bits = (key_bits + passes - 1) / passes;
  const std::uint32_t digits = 1U << digit_bits;
  constexpr unsigned stagger = 16;  // Keeps the passes out of each other's cache sets.
  std::uint32_t cursors[passes][(1 << most_digit_bits) + stagger];
  for (auto& counts : cursors) std::fill_n(counts, digits, 0);
  for (std::uint32_t key : keys) {
    for (auto& counts : cursors) {
      ++counts[key & (digits - 1)];
      key >>= digit_bits;
    }
  }
  std::array<std::uint32_t, passes> sums{};
  for (std::uint32_t digit = 0; digit < digits; ++digit) {
    for (unsigned pass = 0; pass < passes; ++pass)
      sums[pass] += std::exchange(cursors[pass][digit], sums[pass]);
  }
  std::uint32_t* from = keys.data();
  for (unsigned pass = 0; pass < passes; ++pass, std::swap(from, spare)) {
    for (const std::uint32_t key : std::span(from, keys.size())) {
      spare[cursors[pass][key >> pass * digit_bits & (digits - 1)]++] = key;
    }
  }
  if (passes % 2 != 0) std::copy_n(from, keys.size(), keys.data());
}

}  // namespace

void sort_keys(std::span<std::uint32_t> keys, std::uint32_t* spare, unsigned key_bits) {
  // The cursors have 32 bits.
  if (keys.size() >> 32 != 0) return std::sort(keys.begin(), keys.end());
  if (keys.size() <= few_keys) return sort_by_rank(keys);
  const unsigned digit_bits = std::min<unsigned>(std::bit_width(keys.size()) + 1, most_digit_bits);
  if (2 * digit_bits >= key_bits) return sort_by_digits<2>(keys, spare, key_bits);
  if (3 * digit_bits >= key_bits) return sort_by_digits<3>(keys, spare, key_bits);
  sort_by_digits<4>(keys, spare, key_bits);
}

}  // namespace brink::detail
