#pragma once

#include <cstdint>

#include "brink/primitives/detail/kokkos_compat.hpp"

namespace brink::detail {

/// A positive number or zero, `value` * 2^`exponent`, for counts beyond the range of a double.
struct WideReal {
  /// So low that any other number outweighs it, and far from overflowing.
  static constexpr std::int64_t exponent_of_zero = -(std::int64_t{1} << 60);

  double value = 0;
  std::int64_t exponent = exponent_of_zero;

  WideReal() = default;
  KOKKOS_FUNCTION explicit WideReal(double value, std::int64_t exponent = 0)
      : value(value), exponent(exponent) {}

  /// It takes no branch, since half of a row's terms may be zero. The value can only grow, so the
  /// sum of a row must be `normalised` before it goes into another.
  KOKKOS_FUNCTION WideReal operator+(const WideReal& other) const {
    const std::int64_t most = max(exponent, other.exponent);
    return WideReal(
        value * power_of_two(exponent - most) + other.value * power_of_two(other.exponent - most),
        most);
  }

  /// For a product that fits a double.
  KOKKOS_FUNCTION double operator*(const WideReal& other) const {
    return value * other.value * power_of_two(exponent + other.exponent);
  }

  KOKKOS_FUNCTION friend WideReal operator/(double numerator, const WideReal& denominator) {
    return normalised(WideReal(numerator / denominator.value, -denominator.exponent));
  }

  /// The same number, which is not zero, with a value from 1 to 2.
  KOKKOS_FUNCTION friend WideReal normalised(const WideReal& number) {
    const std::int64_t shift = (bit_cast<std::int64_t>(number.value) >> fraction_bits) - bias;
    return WideReal(number.value * power_of_two(-shift), number.exponent + shift);
  }

 private:
  // Of a double.
  static constexpr int fraction_bits = 52;
  static constexpr std::int64_t bias = 1023;

  /// 0 where a double cannot be so small.
  KOKKOS_FUNCTION static double power_of_two(std::int64_t exponent) {
    return bit_cast<double>(max<std::int64_t>(exponent + bias, 0) << fraction_bits);
  }
};

KOKKOS_INLINE_FUNCTION double normalised(double number) { return number; }

}  // namespace brink::detail
