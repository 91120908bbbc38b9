#include "brink/primitives/array.hpp"

#include <sys/mman.h>

#include <cstring>

namespace brink {

int concurrency() { return ExecutionSpace().concurrency(); }

void copy_bytes(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
#ifdef KOKKOS_ENABLE_CUDA
  // Kokkos copies only between spaces that are known when compiling.
  Kokkos::fence();
  const cudaError_t status = cudaMemcpy(to, from, bytes, cudaMemcpyDefault);
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
  Kokkos::fence();
#else
  static_assert(runs_on_host, "Brink runs on Kokkos's host back ends and on CUDA");
  std::memcpy(to, from, bytes);
#endif
}

void detail::prefer_huge_pages([[maybe_unused]] void* data, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (std::align(huge_page, huge_page, data, bytes) != nullptr) {
    madvise(data, bytes - bytes % huge_page, MADV_HUGEPAGE);
  }
#endif
}

}  // namespace brink
