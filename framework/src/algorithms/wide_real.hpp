#pragma once

#include <Kokkos_Macros.hpp>
#include <cstdint>

namespace brink::detail {

/// A positive number or zero, `value` * 2^(256 * `scale`), for counts beyond the range of a double.
struct WideReal {
  double value = 0;
  std::int64_t scale = 0;

  KOKKOS_FUNCTION WideReal operator+(const WideReal& other) const {
    if (scale == other.scale) return tidied(value + other.value, scale);
    if (value == 0 || other.value == 0) return value == 0 ? other : *this;
    const WideReal& large = scale > other.scale ? *this : other;
    const WideReal& small = scale > other.scale ? other : *this;
    if (large.scale - small.scale > 1) return large;
    return tidied(large.value + small.value * 0x1p-256, large.scale);
  }

  KOKKOS_FUNCTION friend WideReal operator/(double numerator, const WideReal& denominator) {
    return tidied(numerator / denominator.value, -denominator.scale);
  }

  /// For a product that fits a double.
  KOKKOS_FUNCTION double operator*(const WideReal& other) const {
    const std::int64_t total = scale + other.scale;
    const double unit = total == 0 ? 1 : total == -1 ? 0x1p-256 : total > 0 ? 0x1p256 : 0;
    return value * other.value * unit;
  }

 private:
  /// Keeps the value between 2^-128 and 2^128.
  KOKKOS_FUNCTION static WideReal tidied(double value, std::int64_t scale) {
    if (value > 0x1p128) return {value * 0x1p-256, scale + 1};
    if (value < 0x1p-128 && value != 0) return {value * 0x1p256, scale - 1};
    return {value, scale};
  }
};

}  // namespace brink::detail
