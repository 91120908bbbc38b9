#pragma once

#include "brink/primitives/detail/kokkos_compat.hpp"

namespace brink::detail {

/// Asks for what will soon be read. On a CPU the address need not be valid.
KOKKOS_FORCEINLINE_FUNCTION void prefetch_to_read([[maybe_unused]] const void* address) {
#if defined(__CUDA_ARCH__)
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
#elif !defined(BRINK_DEVICE_PASS)
  __builtin_prefetch(address);
#endif
}

/// Likewise for a write, so a CPU takes the cache line from other cores.
KOKKOS_FORCEINLINE_FUNCTION void prefetch_to_write([[maybe_unused]] const void* address) {
#if defined(BRINK_DEVICE_PASS)
  prefetch_to_read(address);
#elif defined(__x86_64__)
  // Every x86-64 processor accepts this, but compilers emit it only for a named one.
  asm volatile("prefetchw (%0)" ::"r"(address));
#else
  __builtin_prefetch(address, 1);
#endif
}

}  // namespace brink::detail
