#pragma once

// Which members a kernel has.

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "brink/engine/combine.hpp"
#include "brink/engine/messages.hpp"

namespace brink::detail {

// clang-format off
template <class K> concept HasMessage = std::is_trivially_copyable_v<typename K::Message>;
template <class K> concept StatesVisitOnce = requires { typename std::bool_constant<K::visit_once>; };
template <class K> concept StatesMonotone = requires { typename std::bool_constant<K::monotone>; };
template <class K> concept StatesRunsAhead = requires { typename std::bool_constant<K::runs_ahead>; };
template <class K> concept RunsAhead = StatesRunsAhead<K> && bool(K::runs_ahead);
template <class K> concept VisitsOnce = StatesVisitOnce<K> && bool(K::visit_once);
template <class K> concept Monotone = StatesMonotone<K> && bool(K::monotone);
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
template <class K> concept HasRealPriority = requires(const K k, Vertex v) {
  requires std::is_floating_point_v<std::remove_cvref_t<decltype(k.priority(v))>>;
};
template <class K> concept Prioritised = requires(const K k, Vertex v) {
  { k.priority(v) } -> std::convertible_to<std::uint64_t>;
  requires Monotone<K> || !HasRealPriority<K>;
};
template <class K> concept Relays = requires(const K k, Vertex v, typename K::Message m) {
  requires RunsAhead<K> && Monotone<K>;
  { k.relay(v, m) } -> std::convertible_to<typename K::Message>;
  requires !Prioritised<K> || requires { { k.priority(m) } -> std::same_as<decltype(k.priority(v))>; };
};
template <class K> concept Starts = requires(const K k, Vertex v) { k.start(v); };
template <class K> concept Prefetches = requires(const K k, Vertex v) { k.prefetch(v); };
template <class K> concept MarksUnreached = requires(const K k, Vertex v) { k.unreached(v); };

template <class Combine, class Message> concept Absorbs = requires(const Message m) {
  { Combine::absorbs(m, m) } -> std::same_as<bool>;
};
// clang-format on

}  // namespace brink::detail
