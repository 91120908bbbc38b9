#pragma once

// What a kernel is. docs/library.md gives the contract of each member.

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "brink/engine/combine.hpp"
#include "brink/graph/vertex.hpp"

namespace brink {

/// The message of a kernel that has no `send`.
using Sender = GlobalVertex;

struct Edge {
  double weight;  ///< 1 in a graph without weights.
};

struct Step {
  std::uint64_t number;    ///< The sources' messages arrive in step 1.
  std::uint64_t priority;  ///< The bucket being worked on, for a kernel with priorities.
};

// clang-format off
template <class K> concept HasMessage = std::is_trivially_copyable_v<typename K::Message>;
template <class K> concept VisitsOnce = K::visit_once;
template <class K> concept Monotone = K::monotone;
template <class K> concept HasCombine = Combines<typename K::Combine, typename K::Message>;

template <class K> concept Receives = requires(const K k, Vertex v, typename K::Message m, Step s) {
  { k.receive(v, m, s) } -> std::same_as<bool>;
};
template <class K> concept Sends = requires(const K k, Vertex u) {
  { k.send(u) } -> std::convertible_to<typename K::Message>;
};
template <class K> concept Carries = requires(const K k, typename K::Message m, Edge e) {
  { k.along(m, e) } -> std::convertible_to<typename K::Message>;
};
template <class K> concept Filters = requires(const K k, typename K::Message m, Edge e) {
  { k.follows(m, e) } -> std::same_as<bool>;
};
template <class K> concept Wants = requires(const K k, Vertex v) {
  { k.wants(v) } -> std::same_as<bool>;
};
template <class K> concept Satisfiable = requires(const K k, Vertex v, typename K::Message m) {
  { k.satisfied(v, m) } -> std::same_as<bool>;
};
template <class K> concept Prioritised = requires(const K k, Vertex v) {
  { k.priority(v) } -> std::convertible_to<std::uint64_t>;
};
template <class K> concept Starts = requires(const K k, Vertex v) { k.start(v); };
template <class K> concept Prefetches = requires(const K k, Vertex v) { k.prefetch(v); };
template <class K> concept MarksUnreached = requires(const K k, Vertex v) { k.unreached(v); };

/// An optional member with the wrong signature would otherwise be ignored in silence.
template <class K> concept SoundOptions =
    (!requires { &K::send; } || Sends<K>) &&
    (!requires { &K::along; } || Carries<K>) &&
    (!requires { &K::follows; } || Filters<K>) &&
    (!requires { &K::wants; } || Wants<K>) &&
    (!requires { &K::satisfied; } || Satisfiable<K>) &&
    (!requires { &K::priority; } || Prioritised<K>) &&
    (!requires { &K::prefetch; } || Prefetches<K>) &&
    (!requires { &K::start; } || Starts<K>) &&
    (!requires { &K::unreached; } || (MarksUnreached<K> && VisitsOnce<K>));

template <class K> concept HasSource = Sends<K> || std::same_as<typename K::Message, Sender>;

template <class K> concept Kernel =
    HasMessage<K> && Receives<K> && SoundOptions<K> && HasSource<K> &&
    (VisitsOnce<K> || HasCombine<K>);
// clang-format on

/// Whether K is a Kernel. If it is not, the compiler says why in one line.
template <class K>
constexpr bool check_kernel() {
  if constexpr (!HasMessage<K>) {
    static_assert(HasMessage<K>, "a kernel needs `using Message = T;` with T trivially copyable");
  } else if constexpr (!Receives<K>) {
    static_assert(Receives<K>, "a kernel needs `bool receive(Vertex, Message, Step) const`");
  } else if constexpr (!SoundOptions<K>) {
    static_assert(SoundOptions<K>,
                  "an optional kernel member is not const, has the wrong signature, or is "
                  "`unreached` without `visit_once`");
  } else if constexpr (!HasSource<K>) {
    static_assert(HasSource<K>, "a kernel needs `Message send(Vertex) const`, or Message = Sender");
  } else {
    static_assert(Kernel<K>, "a kernel needs a `Combine` for its Message, or `visit_once`");
  }
  return Kernel<K>;
}

}  // namespace brink
