// Turns Kokkos Tools callbacks into events. Kokkos has one slot for each callback, so every hook
// also calls the function that it displaced.

#include "profile/hooks.hpp"

#include <Kokkos_Core.hpp>
#include <vector>

namespace brink::detail {
namespace {

using namespace events;
using Callbacks = Kokkos::Tools::Experimental::EventSet;
using Space = Kokkos::Tools::SpaceHandle;

Callbacks displaced{};
EventSink current_sink = nullptr;

template <auto slot, class... Arguments>
void call_displaced(Arguments... arguments) {
  if (displaced.*slot != nullptr) (displaced.*slot)(arguments...);
}

void on_push(const char* name) {
  call_displaced<&Callbacks::push_region>(name);
  current_sink(PushRegion{name});
}

void on_pop() {
  current_sink(PopRegion{});
  call_displaced<&Callbacks::pop_region>();
}

/// The names of the work that has begun and not yet ended.
template <Work work>
std::vector<std::string>& running() {
  static std::vector<std::string> names;
  return names;
}

template <Work work>
void begin_work(const char* name, std::uint64_t bytes) {
  running<work>().emplace_back(name);
  current_sink(Begin<work>{name, bytes});
}

template <Work work>
void end_work() {
  if (running<work>().empty()) return;
  current_sink(End<work>{std::move(running<work>().back())});
  running<work>().pop_back();
}

template <Work work, auto slot>
void on_begin(const char* name, std::uint32_t device, std::uint64_t* id) {
  call_displaced<slot>(name, device, id);
  begin_work<work>(name, 0);
}

template <Work work, auto slot>
void on_end(std::uint64_t id) {
  end_work<work>();
  call_displaced<slot>(id);
}

void on_begin_copy(Space to_space, const char* to_name, const void* to, Space from_space,
                   const char* from_name, const void* from, std::uint64_t bytes) {
  call_displaced<&Callbacks::begin_deep_copy>(to_space, to_name, to, from_space, from_name, from,
                                              bytes);
  begin_work<Work::deep_copy>(to_name, bytes);
}

void on_end_copy() {
  end_work<Work::deep_copy>();
  call_displaced<&Callbacks::end_deep_copy>();
}

template <class MemoryEvent, auto slot>
void on_memory(Space space, const char* name, const void* address, std::uint64_t bytes) {
  call_displaced<slot>(space, name, address, bytes);
  current_sink(MemoryEvent{{name, space.name, address, bytes}});
}

class Rewiring {
 public:
  explicit Rewiring(Types wanted) : wanted_(wanted) {}

  /// Puts `hook` in `slot` if one of the `served` types is wanted, or else takes it out.
  template <class Function>
  void wire(Types served, Function* Callbacks::* slot, Function* hook) {
    const bool needed = (wanted_ & served).any();
    if (needed && callbacks.*slot != hook) displaced.*slot = std::exchange(callbacks.*slot, hook);
    if (!needed && callbacks.*slot == hook) callbacks.*slot = displaced.*slot;
  }

  template <Work work, auto begin_slot, auto end_slot>
  void wire_work() {
    const Types served = types<Begin<work>, End<work>>();
    wire(served, begin_slot, &on_begin<work, begin_slot>);
    wire(served, end_slot, &on_end<work, end_slot>);
  }

  Callbacks callbacks = Kokkos::Tools::Experimental::get_callbacks();

 private:
  Types wanted_;
};

}  // namespace

void hook_events(Types wanted, EventSink sink) {
  using C = Callbacks;
  current_sink = sink;
  Rewiring next(wanted);
  next.wire(types<PushRegion>(), &C::push_region, &on_push);
  next.wire(types<PopRegion>(), &C::pop_region, &on_pop);
  next.wire_work<Work::parallel_for, &C::begin_parallel_for, &C::end_parallel_for>();
  next.wire_work<Work::parallel_reduce, &C::begin_parallel_reduce, &C::end_parallel_reduce>();
  next.wire_work<Work::parallel_scan, &C::begin_parallel_scan, &C::end_parallel_scan>();
  next.wire_work<Work::fence, &C::begin_fence, &C::end_fence>();
  next.wire(types<BeginDeepCopy, EndDeepCopy>(), &C::begin_deep_copy, &on_begin_copy);
  next.wire(types<BeginDeepCopy, EndDeepCopy>(), &C::end_deep_copy, &on_end_copy);
  next.wire(types<Allocate>(), &C::allocate_data, &on_memory<Allocate, &C::allocate_data>);
  next.wire(types<Release>(), &C::deallocate_data, &on_memory<Release, &C::deallocate_data>);
  Kokkos::Tools::Experimental::set_callbacks(next.callbacks);
}

}  // namespace brink::detail
