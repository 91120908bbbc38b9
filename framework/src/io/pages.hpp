#pragma once

// Page faults cost more than parsing does, so large arrays ask the kernel for fewer of them.

#include <cstddef>
#include <vector>

#include "io/parallel.hpp"
#include "primitives/pages.hpp"

namespace brink::io {

/// Reserves room that is about to be filled, and maps its pages in one call. Not so beside other
/// threads: the call holds a lock that their allocations need, and they would take turns.
template <class T>
void reserve_mapped(std::vector<T>& items, std::size_t count) {
  items.reserve(count);
  const std::size_t bytes = count * sizeof(T);
  if (bytes < 16 * detail::small_page || is_among_threads()) return;
  detail::advise_pages(items.data(), bytes, detail::small_page, detail::populate_write);
}

/// Reserves room in huge pages, for a table that is read at random.
template <class T>
void reserve_huge(std::vector<T>& items, std::size_t count) {
  items.reserve(count);
  detail::advise_huge_pages(items.data(), count * sizeof(T));
}

}  // namespace brink::io
