#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "io/string_utils.hpp"

namespace brink::io {

static_assert(std::endian::native == std::endian::little);

/// The bytes that `take_digits` may look at.
inline constexpr std::ptrdiff_t digits_reach = 24;

/// Converts the digits among the next eight bytes at once, and returns how many there were.
inline int take_up_to_eight(const char*& at, std::uint64_t& value) {
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  word ^= 0x3030303030303030;
  // A byte is a digit if it is now below 10. A carry spoils only bytes after the first that is not.
  const std::uint64_t others = ((word + 0x7676767676767676) | word) & 0x8080808080808080;
  const int count = std::countr_zero(others) / 8;
  word = count == 0 ? 0 : word << (64 - 8 * count);
  word = (word * (10 << 8 | 1) >> 8) & 0x00FF00FF00FF00FF;
  word = (word * (100 << 16 | 1) >> 16) & 0x0000FFFF0000FFFF;
  value = word * (10000ULL << 32 | 1) >> 32;
  at += count;
  return count;
}

/// Takes an integer of up to 19 digits with no leading zero. The caller checks what follows it.
inline bool take_digits(const char*& at, std::uint64_t& value) {
  const char* const first = at;
  const int count = take_up_to_eight(at, value);
  if (count == 8) [[unlikely]] {
    static constexpr std::uint64_t powers[] = {1,      10,      100,      1000,     10000,
                                               100000, 1000000, 10000000, 100000000};
    std::uint64_t more = 0;
    const int added = take_up_to_eight(at, more);
    value = value * powers[added] + more;
    while (at - first < 19 && is_digit(*at)) value = value * 10 + (*at++ - '0');
  }
  return count > 0 && (*first != '0' || count == 1);
}

}  // namespace brink::io
