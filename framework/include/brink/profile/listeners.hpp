#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "brink/profile/matchers.hpp"

namespace brink::events {

/// Calls `listener` with each event that `matcher` accepts, for as long as this object lives.
///
/// Kokkos fences around hooked kernels and regions, so only the types that the matcher may accept
/// or must watch are hooked. A tool from KOKKOS_TOOLS_LIBS still gets every event. Use it on the
/// thread that drives Kokkos, after Kokkos::initialize. A listener must not throw, attach or
/// detach; the events that it causes reach no listener.
class Attachment {
 public:
  using Listener = std::function<void(const Event&)>;

  Attachment(Matcher matcher, Listener listener);
  ~Attachment();
  Attachment(const Attachment&) = delete;
  Attachment& operator=(const Attachment&) = delete;

 private:
  static void update_hooks();
  static void deliver(const Event& event);

  Matcher matcher_;
  Listener listener_;
};

// Attach these with std::ref, to read them afterwards.

/// Keeps every event.
struct Recorder {
  std::vector<Event> events;

  void operator()(const Event& event) { events.push_back(event); }
};

/// Counts events by type.
class Counter {
 public:
  void operator()(const Event& event) { ++counts_[event.index()]; }

  std::uint64_t count(Types of = all_types()) const;

 private:
  std::vector<std::uint64_t> counts_ = std::vector<std::uint64_t>(Types().size());
};

/// Adds up, by name, the time from each push or beginning to its pop or end.
class Timer {
 public:
  struct Total {
    std::uint64_t calls = 0;
    double seconds = 0;
  };

  void operator()(const Event& event);

  const std::map<std::string, Total>& totals() const { return totals_; }

 private:
  struct Open {
    std::size_t closing_type;
    std::string name;
    std::chrono::steady_clock::time_point since;
  };

  std::vector<Open> open_;
  std::map<std::string, Total> totals_;
};

}  // namespace brink::events
