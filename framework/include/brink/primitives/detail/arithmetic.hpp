#pragma once

// Integer helpers that also run on a device.

#include <cstdint>

#include "brink/primitives/detail/kokkos_compat.hpp"

namespace brink::detail {

KOKKOS_INLINE_FUNCTION constexpr std::uint64_t divide_up(std::uint64_t n, std::uint64_t divisor) {
  return (n + divisor - 1) / divisor;
}

/// A one-to-one scrambling of the bits, with the constants of SplitMix64.
KOKKOS_INLINE_FUNCTION constexpr std::uint64_t scramble(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// The upper half of the 128-bit product.
KOKKOS_INLINE_FUNCTION std::uint64_t multiply_high(std::uint64_t a, std::uint64_t b) {
#ifdef __SYCL_DEVICE_ONLY__
  return sycl::mul_hi(a, b);
#else
  return static_cast<std::uint64_t>(static_cast<__uint128_t>(a) * b >> 64);
#endif
}

/// Divides by a fixed number with one multiplication. Exact while dividend * divisor < 2^64.
class Divider {
 public:
  Divider() = default;
  explicit Divider(std::uint64_t divisor)
      : reciprocal_(divisor <= 1 ? 0 : ~std::uint64_t{0} / divisor + 1),
        inverse_(1.0 / static_cast<double>(max<std::uint64_t>(divisor, 1))) {}

  KOKKOS_FUNCTION std::uint64_t quotient(std::uint64_t n) const {
    return reciprocal_ == 0 ? n : multiply_high(n, reciprocal_);
  }

  /// Exact too, and in a form that vector instructions have.
  KOKKOS_FUNCTION std::uint32_t quotient(std::uint32_t n) const {
    return static_cast<std::uint32_t>((n + 0.5) * inverse_);
  }

 private:
  std::uint64_t reciprocal_ = 0;
  double inverse_ = 1;
};

}  // namespace brink::detail
