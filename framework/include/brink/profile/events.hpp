#pragma once

// What Kokkos tells its tools, as values.

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace brink::events {

struct PushRegion {
  std::string name;
};

/// Kokkos does not say which region a pop closes. The `region` matchers work that out.
struct PopRegion {};

enum class Work { parallel_for, parallel_reduce, parallel_scan, fence, deep_copy };

template <Work>
struct Begin {
  std::string name;         ///< The label; for a deep copy, that of the destination.
  std::uint64_t bytes = 0;  ///< For a deep copy.
};

template <Work>
struct End {
  std::string name;  ///< The same as at the beginning.
};

using BeginFor = Begin<Work::parallel_for>;
using EndFor = End<Work::parallel_for>;
using BeginReduce = Begin<Work::parallel_reduce>;
using EndReduce = End<Work::parallel_reduce>;
using BeginScan = Begin<Work::parallel_scan>;
using EndScan = End<Work::parallel_scan>;
using BeginFence = Begin<Work::fence>;
using EndFence = End<Work::fence>;
using BeginDeepCopy = Begin<Work::deep_copy>;
using EndDeepCopy = End<Work::deep_copy>;

struct Memory {
  std::string name;
  std::string space;  ///< Such as "Host" or "Cuda".
  const void* address = nullptr;
  std::uint64_t bytes = 0;
};
struct Allocate : Memory {};
struct Release : Memory {};

using Event =
    std::variant<PushRegion, PopRegion, BeginFor, EndFor, BeginReduce, EndReduce, BeginScan,
                 EndScan, BeginFence, EndFence, BeginDeepCopy, EndDeepCopy, Allocate, Release>;

/// A set of event types, a bit for each `Event::index()`.
using Types = std::bitset<std::variant_size_v<Event>>;

template <class... T>
Types types() {
  Types set;
  (set.set(Event(T{}).index()), ...);
  return set;
}

inline Types all_types() { return ~Types(); }

/// Empty for a pop.
std::string_view name_of(const Event& event);

}  // namespace brink::events
