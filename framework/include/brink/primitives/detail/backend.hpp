#pragma once

// The one choice of a back end. Each has a folder of its name here and in the engine.
//
//   cpu       a thread works through batches, with prefetches and vector instructions
//   cuda      warps, and a persistent kernel for a whole traversal
//   portable  plain Kokkos, launched a phase at a time: for HIP and SYCL, or with BRINK_PORTABLE

#include <type_traits>

#include "brink/primitives/execution_space.hpp"

#if defined(BRINK_PORTABLE) || defined(KOKKOS_ENABLE_HIP) || defined(KOKKOS_ENABLE_SYCL)
#define BRINK_BACKEND_PORTABLE
#elif defined(KOKKOS_ENABLE_CUDA)
#define BRINK_BACKEND_CUDA
#else
#define BRINK_BACKEND_CPU
#endif

namespace brink::detail {

/// With any other back end, the host never reads an Array in place. So `portable` on a CPU runs
/// the same copies and atomic updates as on a GPU.
#ifdef BRINK_BACKEND_CPU
inline constexpr bool cpu_backend = true;
static_assert(std::is_same_v<ExecutionSpace, Kokkos::DefaultHostExecutionSpace>,
              "configure Brink with -DBRINK_PORTABLE=ON for this Kokkos back end");
#else
inline constexpr bool cpu_backend = false;
#endif

#ifdef KOKKOS_ENABLE_SERIAL
inline constexpr bool may_use_threads = !std::is_same_v<ExecutionSpace, Kokkos::Serial>;
#else
inline constexpr bool may_use_threads = true;
#endif

/// How many threads the execution space runs at once.
int concurrency();

}  // namespace brink::detail
