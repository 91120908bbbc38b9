#pragma once

#include <cstdint>
#include <vector>

#include "brink/primitives/scan.hpp"

namespace brink {

/// A stable counting sort of [0, count) by `key(i)`, which is below `keys`. Calls
/// `place(i, position)` for each i, and returns where each key's run starts, and the end.
/// `cursors` is scratch space that a caller can keep between calls.
template <class Key, class Place>
static std::vector<std::uint64_t> group_by_key(std::uint64_t count, std::uint32_t keys,
                                               const Key& key, const Place& place,
                                               Array<std::uint64_t>& cursors) {
  const std::uint64_t slices =
      runs_on_host ? concurrency() : greater<std::uint64_t>(count / greater(keys, 64U), 1);
  const std::uint64_t slice_size = divide_up(count, slices);
  // Each slice counts in its own cache lines.
  const std::uint64_t pitch = keys + (runs_on_host ? 16 : 0);
  grow(cursors, "brink::cursors", slices * pitch + keys + 1);
  std::uint64_t* const table = cursors.data();
  std::uint64_t* const starts = table + slices * pitch;

  for_each_index(
      "brink::count_keys", slices, KOKKOS_LAMBDA(std::uint64_t slice) {
        std::uint64_t* const counts = table + slice * pitch;
        for (std::uint32_t k = 0; k < keys; ++k) counts[k] = 0;
        const std::uint64_t end = lesser(count, (slice + 1) * slice_size);
        for (std::uint64_t i = slice * slice_size; i < end; ++i) ++counts[key(i)];
      });
  Kokkos::parallel_scan(
      "brink::scan_keys", IndexRange(0, keys * slices),
      KOKKOS_LAMBDA(std::uint64_t i, std::uint64_t & sum, bool final) {
        std::uint64_t& cell = table[i % slices * pitch + i / slices];
        const std::uint64_t own = cell;
        if (final) cell = sum;
        if (final && i % slices == 0) starts[i / slices] = sum;
        sum += own;
      });
  for_each_index(
      "brink::place_by_key", slices, KOKKOS_LAMBDA(std::uint64_t slice) {
        std::uint64_t* const next = table + slice * pitch;
        const std::uint64_t end = lesser(count, (slice + 1) * slice_size);
        for (std::uint64_t i = slice * slice_size; i < end; ++i) place(i, next[key(i)]++);
      });
  std::vector<std::uint64_t> result = to_host(starts, keys);
  result.push_back(count);
  return result;
}

}  // namespace brink
