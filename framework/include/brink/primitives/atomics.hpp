#pragma once

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <type_traits>

#include "brink/primitives/array.hpp"

namespace brink {

/// Updates that are atomic when several threads run, and plain when one does.
class Atomics {
 public:
  /// Whether other threads may touch the same memory.
  KOKKOS_FUNCTION bool contended() const {
    return !runs_on_host || (may_use_threads && several_threads_);
  }

  template <class T>
  KOKKOS_FUNCTION T fetch_add(T* target, std::type_identity_t<T> value) const {
    if (contended()) return Kokkos::atomic_fetch_add(target, value);
    const T before = *target;
    *target = before + value;
    return before;
  }

  template <class T>
  KOKKOS_FUNCTION T fetch_or(T* target, std::type_identity_t<T> value) const {
    if (contended()) return Kokkos::atomic_fetch_or(target, value);
    const T before = *target;
    *target = before | value;
    return before;
  }

  template <class T>
  KOKKOS_FUNCTION void raise_to(T* target, std::type_identity_t<T> value) const {
    if (*target >= value) return;
    if (contended()) {
      Kokkos::atomic_fetch_max(target, value);
    } else {
      *target = value;
    }
  }

 private:
  bool several_threads_ = may_use_threads && concurrency() > 1;
};

}  // namespace brink
