#pragma once

// Ways to combine messages. Your own needs an `operator()` that is associative and commutative,
// and a static `identity()`.

#include <Kokkos_Macros.hpp>
#include <limits>

namespace brink {

/// A message that Min and Max compare by its key alone: a distance with its parent, say.
template <class Key, class Value>
struct Keyed {
  Key key;
  Value value;

  KOKKOS_FUNCTION bool operator<(const Keyed& other) const { return key < other.key; }
};

namespace detail {

template <class T>
struct Extremes {
  using Limits = std::numeric_limits<T>;
  static_assert(Limits::is_specialized, "Min and Max take numbers and Keyed numbers");
  static constexpr T top = Limits::has_infinity ? Limits::infinity() : Limits::max();
  static constexpr T bottom = Limits::has_infinity ? -Limits::infinity() : Limits::lowest();

  KOKKOS_FUNCTION static T highest() { return top; }
  KOKKOS_FUNCTION static T lowest() { return bottom; }
};

template <class Key, class Value>
struct Extremes<Keyed<Key, Value>> {
  KOKKOS_FUNCTION static Keyed<Key, Value> highest() { return {Extremes<Key>::highest(), {}}; }
  KOKKOS_FUNCTION static Keyed<Key, Value> lowest() { return {Extremes<Key>::lowest(), {}}; }
};

}  // namespace detail

inline constexpr double infinity = std::numeric_limits<double>::infinity();

struct Min {
  template <class T>
  KOKKOS_FUNCTION static T identity() {
    return detail::Extremes<T>::highest();
  }
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return absorbs(a, b) ? a : b;
  }
  /// Whether combining `message` into `held` would change nothing. Optional.
  template <class T>
  KOKKOS_FUNCTION static bool absorbs(const T& held, const T& message) {
    return !(message < held);
  }
};

struct Max {
  template <class T>
  KOKKOS_FUNCTION static T identity() {
    return detail::Extremes<T>::lowest();
  }
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return absorbs(a, b) ? a : b;
  }
  template <class T>
  KOKKOS_FUNCTION static bool absorbs(const T& held, const T& message) {
    return !(held < message);
  }
};

struct Sum {
  template <class T>
  KOKKOS_FUNCTION static T identity() {
    return T{};
  }
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return a + b;
  }
};

struct BitOr {
  template <class T>
  KOKKOS_FUNCTION static T identity() {
    return T{};
  }
  template <class T>
  KOKKOS_FUNCTION T operator()(const T& a, const T& b) const {
    return a | b;
  }
};

template <class Combine, class T>
concept Combines = requires(const Combine combine, const T value) {
  T(combine(value, value));
  requires requires { T(Combine::identity()); } || requires { Combine::template identity<T>(); };
};

template <class Combine, class T>
KOKKOS_FUNCTION T identity_of() {
  if constexpr (requires { Combine::template identity<T>(); }) {
    return Combine::template identity<T>();
  } else {
    return Combine::identity();
  }
}

}  // namespace brink
