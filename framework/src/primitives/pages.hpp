#pragma once

// Advice to Linux about pages of memory.

#include <malloc.h>
#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace brink::detail {

inline constexpr std::size_t small_page = std::size_t{4} << 10;
inline constexpr std::size_t huge_page = std::size_t{2} << 20;

// Advice that older C libraries lack, and that older kernels refuse.
inline constexpr int populate_write = 23;  // MADV_POPULATE_WRITE, of Linux 5.14.
inline constexpr int collapse = 25;        // MADV_COLLAPSE, of Linux 6.1.

/// Gives `advice` for the whole pages of this size within a range. It is only a hint.
inline void advise_pages(void* start, std::size_t bytes, std::size_t page, int advice) {
  if (std::align(page, page, start, bytes) != nullptr) madvise(start, bytes - bytes % page, advice);
}

inline void advise_huge_pages(void* start, std::size_t bytes) {
  advise_pages(start, bytes, huge_page, MADV_HUGEPAGE);
}

/// malloc keeps freed arrays of up to 32 MiB, though a larger one cannot use their memory.
inline void release_freed_pages() { malloc_trim(0); }

}  // namespace brink::detail
