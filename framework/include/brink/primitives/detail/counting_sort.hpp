#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "brink/primitives/detail/arithmetic.hpp"
#include "brink/primitives/detail/array.hpp"

namespace brink::detail {

/// The items [first, end), which one thread takes.
struct Slice {
  std::uint64_t first;
  std::uint64_t end;
};

/// The items [0, items) in slices of equal size. Other kinds of slices have the same members, and
/// may leave gaps.
struct EvenSlices {
  /// A device thread's slice is at least as long as its row of counters, and this long.
  static constexpr std::uint32_t least_device_slice = 64;

  EvenSlices(std::uint64_t items, std::uint32_t keys)
      : items(items),
        count(cpu_backend ? concurrency()
                          : max<std::uint64_t>(items / max(keys, +least_device_slice), 1)),
        size(divide_up(items, count)) {}

  KOKKOS_FUNCTION Slice operator[](std::uint64_t slice) const {
    return {slice * size, min(items, (slice + 1) * size)};
  }

  std::uint64_t items;
  std::uint64_t count;
  std::uint64_t size;
};

/// For each slice and key, first a count and then the next position to write to.
struct CursorTable {
  std::uint64_t* cursors;
  std::uint64_t pitch;
  std::uint64_t slices;
  std::uint32_t keys;

  KOKKOS_FUNCTION std::uint64_t* of_slice(std::uint64_t slice) const {
    return cursors + slice * pitch;
  }
  KOKKOS_FUNCTION std::uint64_t* key_starts() const { return of_slice(slices); }

  /// An exclusive scan of the counts, key by key. It has one element more, for the total.
  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint64_t& sum, bool final) const {
    const std::uint64_t key = slices == 1 ? i : i / slices;
    const std::uint64_t slice = i - key * slices;
    if (final && slice == 0) key_starts()[key] = sum;
    if (key == keys) return;
    const std::uint64_t count = of_slice(slice)[key];
    if (final) of_slice(slice)[key] = sum;
    sum += count;
  }
};

template <class Slices, class Key>
struct CountKeys {
  CursorTable table;
  Slices slices;
  Key key;

  KOKKOS_FUNCTION void operator()(std::uint64_t slice) const {
    std::uint64_t* const counts = table.of_slice(slice);
    for (std::uint32_t k = 0; k < table.keys; ++k) counts[k] = 0;
    const Slice items = slices[slice];
    const Key key_of = key;  // A copy, which the compiler knows that no store changes.
    for (std::uint64_t i = items.first; i < items.end; ++i) ++counts[key_of(i)];
  }
};

template <class Slices, class Key, class Place>
struct PlaceByKey {
  CountKeys<Slices, Key> counted;
  Place place;

  KOKKOS_FUNCTION void operator()(std::uint64_t slice) const {
    std::uint64_t* const next = counted.table.of_slice(slice);
    const Slice items = counted.slices[slice];
    const Key key_of = counted.key;
    const Place put = place;
    for (std::uint64_t i = items.first; i < items.end; ++i) put(i, next[key_of(i)]++);
  }
};

/// A stable counting sort in the execution space. It keeps its scratch space between calls.
class CountingSort {
 public:
  /// Calls `place(i, position)` for each item i, with positions in the order of `key(i)`, which is
  /// below `keys`. Returns where each key's run starts, and the end, until the next call.
  template <class Slices, class Key, class Place>
  std::span<const std::uint64_t> operator()(const Slices& slices, std::uint32_t keys,
                                            const Key& key, const Place& place) {
    starts_.assign(keys + 1, 0);
    if (slices.items == 0) return starts_;
    const std::uint64_t pitch = keys + padding;
    grow(cursors_, "brink::cursors", slices.count * pitch + keys + 1);
    const CursorTable table{cursors_.data(), pitch, slices.count, keys};
    const CountKeys<Slices, Key> count{table, slices, key};
    const PlaceByKey<Slices, Key, Place> scatter{count, place};
    const std::uint64_t cells = keys * slices.count + 1;
    if (cpu_backend && slices.items <= most_items_on_one_thread) {
      std::uint64_t sum = 0;
      for (std::uint64_t slice = 0; slice < slices.count; ++slice) count(slice);
      for (std::uint64_t i = 0; i < cells; ++i) table(i, sum, true);
      for (std::uint64_t slice = 0; slice < slices.count; ++slice) scatter(slice);
    } else {
      for_each_index("brink::count_keys", slices.count, count);
      Kokkos::parallel_scan("brink::scan_keys", IndexRange(0, cells), table);
      for_each_index("brink::place_by_key", slices.count, scatter);
    }
    copy_to_host(starts_.data(), table.key_starts(), starts_.size() * sizeof(std::uint64_t));
    return starts_;
  }

 private:
  /// Keeps each CPU thread's counters in cache lines of their own.
  static constexpr std::uint64_t padding = cpu_backend ? 16 : 0;
  /// Three launches cost more than sorting these, and a deep search sorts a few at every step.
  static constexpr std::uint64_t most_items_on_one_thread = 8192;

  Array<std::uint64_t> cursors_;
  std::vector<std::uint64_t> starts_;
};

}  // namespace brink::detail
