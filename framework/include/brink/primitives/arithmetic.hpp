#pragma once

// Integer helpers that also run on a device.

#include <Kokkos_Macros.hpp>
#include <bit>
#include <cstdint>

namespace brink {

template <class T>
KOKKOS_INLINE_FUNCTION constexpr T lesser(T a, T b) {
  return b < a ? b : a;
}

template <class T>
KOKKOS_INLINE_FUNCTION constexpr T greater(T a, T b) {
  return a < b ? b : a;
}

KOKKOS_INLINE_FUNCTION constexpr std::uint64_t divide_up(std::uint64_t n, std::uint64_t divisor) {
  return (n + divisor - 1) / divisor;
}

KOKKOS_INLINE_FUNCTION unsigned count_ones(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return std::popcount(bits);
#endif
}

/// The position of the lowest one. There must be one.
KOKKOS_INLINE_FUNCTION unsigned lowest_one(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

/// The position of the highest one. There must be one.
KOKKOS_INLINE_FUNCTION unsigned highest_one(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
  return 63 - __clzll(static_cast<long long>(bits));
#else
  return 63 - __builtin_clzll(bits);
#endif
}

/// A one-to-one scrambling of the bits, with the constants of SplitMix64.
KOKKOS_INLINE_FUNCTION constexpr std::uint64_t scramble(std::uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// Divides by a fixed number with one multiplication. Exact while dividend * divisor < 2^64.
class Divider {
 public:
  Divider() = default;
  explicit Divider(std::uint64_t divisor)
      : reciprocal_(divisor <= 1 ? 0 : ~std::uint64_t{0} / divisor + 1),
        inverse_(1.0 / static_cast<double>(greater<std::uint64_t>(divisor, 1))) {}

  KOKKOS_FUNCTION std::uint64_t quotient(std::uint64_t n) const {
    if (reciprocal_ == 0) return n;
    return static_cast<std::uint64_t>(static_cast<__uint128_t>(n) * reciprocal_ >> 64);
  }

  /// Exact too, and in a form that vector instructions have.
  KOKKOS_FUNCTION std::uint32_t quotient(std::uint32_t n) const {
    return static_cast<std::uint32_t>((n + 0.5) * inverse_);
  }

 private:
  std::uint64_t reciprocal_ = 0;
  double inverse_ = 1;
};

/// Asks for what will soon be read. On a CPU the address need not be valid.
KOKKOS_FORCEINLINE_FUNCTION void prefetch(const void* address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#else
  __builtin_prefetch(address);
#endif
}

/// Asks a CPU to take the cache line from other cores, for a write that will soon come.
KOKKOS_FORCEINLINE_FUNCTION void prefetch_to_write([[maybe_unused]] const void* address) {
#ifndef __CUDA_ARCH__
#ifdef __x86_64__
  // Every x86-64 processor accepts this, but compilers emit it only for a named one.
  asm volatile("prefetchw (%0)" ::"r"(address));
#else
  __builtin_prefetch(address, 1);
#endif
#endif
}

}  // namespace brink
