#pragma once

#include <cstdint>
#include <type_traits>

#include "brink/primitives/detail/backend.hpp"
#include "brink/primitives/detail/kokkos_compat.hpp"

namespace brink::detail {

/// A type that the hardware reads, writes and swaps in one piece.
template <class T>
concept WordSized = sizeof(T) == 4 || sizeof(T) == 8;

template <WordSized T>
using WordFor = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

// Relaxed loads and stores, for memory that another thread may be changing. Kokkos's own are
// read-modify-writes on a GPU, where a volatile access is a relaxed one.

template <WordSized T>
KOKKOS_FORCEINLINE_FUNCTION T load_relaxed(const T* source) {
  const auto* const word = reinterpret_cast<const WordFor<T>*>(source);
#ifdef BRINK_DEVICE_PASS
  const WordFor<T> bits = *static_cast<const volatile WordFor<T>*>(word);
  return bit_cast<T>(bits);
#else
  return may_use_threads ? bit_cast<T>(__atomic_load_n(word, __ATOMIC_RELAXED)) : *source;
#endif
}

template <WordSized T>
KOKKOS_FORCEINLINE_FUNCTION void store_relaxed(T* target, std::type_identity_t<T> value) {
  auto* const word = reinterpret_cast<WordFor<T>*>(target);
#ifdef BRINK_DEVICE_PASS
  *static_cast<volatile WordFor<T>*>(word) = bit_cast<WordFor<T>>(value);
#else
  if (may_use_threads) return __atomic_store_n(word, bit_cast<WordFor<T>>(value), __ATOMIC_RELAXED);
  *target = value;
#endif
}

/// Replaces `*target` by `change(*target)` in one atomic step.
template <WordSized T, class Change>
KOKKOS_FORCEINLINE_FUNCTION void update_atomically(T* target, Change change) {
  using Word = WordFor<T>;
  auto* const word = reinterpret_cast<Word*>(target);
  for (Word before = bit_cast<Word>(load_relaxed(target));;) {
    const Word after = bit_cast<Word>(T(change(bit_cast<T>(before))));
    if (after == before) return;
    const Word found = Kokkos::atomic_compare_exchange(word, before, after);
    if (found == before) return;
    before = found;
  }
}

/// A word that other processes may change too. Where Kokkos has no threads, the functions above are
/// plain accesses, and so may its own atomics be.
class SharedWord {
 public:
  KOKKOS_FUNCTION explicit SharedWord(std::uint32_t* word) : word_(word) {}

#ifdef BRINK_DEVICE_PASS
  KOKKOS_FUNCTION std::uint32_t load() const { return load_relaxed(word_); }
  KOKKOS_FUNCTION void store(std::uint32_t value) const { store_relaxed(word_, value); }
  KOKKOS_FUNCTION bool replace(std::uint32_t expected, std::uint32_t value) const {
    return Kokkos::atomic_compare_exchange(word_, expected, value) == expected;
  }
#else
  KOKKOS_FUNCTION std::uint32_t load() const { return __atomic_load_n(word_, __ATOMIC_RELAXED); }
  KOKKOS_FUNCTION void store(std::uint32_t value) const {
    __atomic_store_n(word_, value, __ATOMIC_RELAXED);
  }
  KOKKOS_FUNCTION bool replace(std::uint32_t expected, std::uint32_t value) const {
    return __atomic_compare_exchange_n(word_, &expected, value, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
  }
#endif

 private:
  std::uint32_t* word_;
};

template <WordSized T>
KOKKOS_FORCEINLINE_FUNCTION void add_atomically(T* target, T value) {
#ifndef BRINK_DEVICE_PASS
  // On a host, Kokkos starts its loop for a real number with a plain read, which is a race.
  if constexpr (std::is_floating_point_v<T>) {
    return update_atomically(target, [&](T held) { return held + value; });
  }
#endif
  Kokkos::atomic_fetch_add(target, value);
}

/// Takes the lock that is `bit` of `*word`, unless another thread holds it. It never waits.
KOKKOS_FORCEINLINE_FUNCTION bool try_lock(std::uint32_t* word, std::uint32_t bit) {
#ifdef BRINK_DEVICE_PASS
  if ((Kokkos::atomic_fetch_or(word, bit) & bit) != 0) return false;
  Kokkos::memory_fence();
  return true;
#else
  return (__atomic_fetch_or(word, bit, __ATOMIC_ACQUIRE) & bit) == 0;
#endif
}

KOKKOS_FORCEINLINE_FUNCTION void unlock(std::uint32_t* word, std::uint32_t bit) {
#ifdef BRINK_DEVICE_PASS
  Kokkos::memory_fence();
  Kokkos::atomic_fetch_and(word, ~bit);
#else
  __atomic_fetch_and(word, ~bit, __ATOMIC_RELEASE);
#endif
}

/// Updates that are atomic when several threads run, and plain when one does.
class Atomics {
 public:
  /// Whether other threads may touch the same memory.
  KOKKOS_FUNCTION bool contended() const {
    return !cpu_backend || (may_use_threads && several_threads_);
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
  KOKKOS_FUNCTION T fetch_and(T* target, std::type_identity_t<T> value) const {
    if (contended()) return Kokkos::atomic_fetch_and(target, value);
    const T before = *target;
    *target = before & value;
    return before;
  }

  template <class T>
  KOKKOS_FUNCTION void raise_to(T* target, std::type_identity_t<T> value) const {
#ifdef BRINK_DEVICE_PASS
    if (value != 0 && load_relaxed(target) < value) Kokkos::atomic_fetch_max(target, value);
#else
    if (contended()) return update_atomically(target, [&](T held) { return max(held, value); });
    *target = max(*target, value);
#endif
  }

 private:
  bool several_threads_ = may_use_threads && concurrency() > 1;
};

}  // namespace brink::detail
