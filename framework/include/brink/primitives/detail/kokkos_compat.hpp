#pragma once

// What newer Kokkos releases provide and 3.4 does not, and what differs between their compilers.

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstring>

/// Defined while the compiler makes a function's device version.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(__SYCL_DEVICE_ONLY__)
#define BRINK_DEVICE_PASS
#endif

/// Before a host-device template whose instances call either host or device functions.
#ifdef __NVCC__
#define BRINK_NO_EXEC_CHECK _Pragma("nv_exec_check_disable")
#else
#define BRINK_NO_EXEC_CHECK
#endif

namespace brink::detail {

/// Host memory that a kernel can write, so that a short result needs no copy.
#if KOKKOS_VERSION >= 40000
using HostPinnedSpace = Kokkos::SharedHostPinnedSpace;
#elif defined(KOKKOS_ENABLE_CUDA)
using HostPinnedSpace = Kokkos::CudaHostPinnedSpace;
#else
using HostPinnedSpace = Kokkos::HostSpace;
#endif

template <class T>
KOKKOS_INLINE_FUNCTION constexpr T min(T a, T b) {
  return b < a ? b : a;
}

template <class T>
KOKKOS_INLINE_FUNCTION constexpr T max(T a, T b) {
  return a < b ? b : a;
}

KOKKOS_INLINE_FUNCTION unsigned count_ones(std::uint64_t bits) {
#if defined(__CUDA_ARCH__)
  return __popcll(bits);
#elif defined(__x86_64__) && !defined(__POPCNT__) && !defined(BRINK_DEVICE_PASS)
  // Every x86-64 processor since 2008 has this, but without a flag compilers call a function.
  asm("popcnt %0, %0" : "+r"(bits) : : "cc");
  return bits;
#else
  return __builtin_popcountll(bits);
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

template <class To, class From>
KOKKOS_FORCEINLINE_FUNCTION To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(static_cast<void*>(&to), &from, sizeof(To));
  return to;
}

/// A Kokkos reducer from a `Monoid`, which has a static `identity()` and `combine(a, b)`.
template <class Monoid, class T, class Space = Kokkos::HostSpace>
struct Reducer {
  using reducer = Reducer;
  using value_type = T;
  using result_view_type = Kokkos::View<T, Space, Kokkos::MemoryUnmanaged>;

  T* result;

  KOKKOS_FUNCTION void init(T& value) const { value = Monoid::identity(); }
  KOKKOS_FUNCTION void join(T& into, const T& from) const { into = Monoid::combine(into, from); }
#if KOKKOS_VERSION < 30700
  KOKKOS_FUNCTION void join(volatile T& into, const volatile T& from) const {
    join(const_cast<T&>(into), const_cast<const T&>(from));
  }
#endif
  KOKKOS_FUNCTION T& reference() const { return *result; }
  KOKKOS_FUNCTION result_view_type view() const { return result_view_type(result); }
  KOKKOS_FUNCTION bool references_scalar() const { return true; }
};

}  // namespace brink::detail
