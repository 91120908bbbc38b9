#include "brink/primitives/detail/array.hpp"

#include <cstring>

#include "primitives/pages.hpp"

namespace brink::detail {
namespace {

template <class ToSpace, class FromSpace>
void copy_between(void* to, const void* from, std::size_t bytes) {
  if (bytes == 0) return;
  if constexpr (cpu_backend) {
    std::memcpy(to, from, bytes);
  } else {
    const ExecutionSpace space;
    Kokkos::deep_copy(
        space, Kokkos::View<char*, ToSpace, Kokkos::MemoryUnmanaged>(static_cast<char*>(to), bytes),
        Kokkos::View<const char*, FromSpace, Kokkos::MemoryUnmanaged>(
            static_cast<const char*>(from), bytes));
    space.fence();
  }
}

}  // namespace

int concurrency() { return ExecutionSpace().concurrency(); }

void copy_to_host(void* to, const void* from, std::size_t bytes) {
  copy_between<Kokkos::HostSpace, MemorySpace>(to, from, bytes);
}

void copy_to_device(void* to, const void* from, std::size_t bytes) {
  copy_between<MemorySpace, Kokkos::HostSpace>(to, from, bytes);
}

void copy_on_device(void* to, const void* from, std::size_t bytes) {
  copy_between<MemorySpace, MemorySpace>(to, from, bytes);
}

void prefer_huge_pages(void* data, std::size_t bytes) { advise_huge_pages(data, bytes); }

}  // namespace brink::detail
