#pragma once

// Page faults cost more than parsing does, so large arrays ask the kernel for fewer of them.

#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <vector>

namespace brink::io {

/// Only a hint: a kernel that does not know the advice faults page by page.
inline void advise_range(void* start, std::size_t bytes, int advice) {
  constexpr std::size_t page = 4096;
  if (bytes < 16 * page) return;
  const std::size_t skip = -reinterpret_cast<std::uintptr_t>(start) % page;
  madvise(static_cast<char*>(start) + skip, (bytes - skip) / page * page, advice);
}

template <class T>
void advise(std::vector<T>& items, int advice) {
  advise_range(items.data(), items.capacity() * sizeof(T), advice);
}

/// Reserves room that is about to be filled, and maps its pages in one call.
template <class T>
void reserve_mapped(std::vector<T>& items, std::size_t count) {
  constexpr int populate_write = 23;  // MADV_POPULATE_WRITE, which older C libraries lack.
  items.reserve(count);
  advise(items, populate_write);
}

/// Reserves room in huge pages, for a table that is read at random.
template <class T>
void reserve_huge(std::vector<T>& items, std::size_t count) {
  items.reserve(count);
  advise(items, MADV_HUGEPAGE);
}

}  // namespace brink::io
