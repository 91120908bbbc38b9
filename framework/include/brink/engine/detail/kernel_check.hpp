#pragma once

// Finds what is wrong with a kernel, so that the compiler can say it in one line. An optional
// member with the wrong signature would otherwise be ignored in silence.

#include <type_traits>

#include "brink/engine/detail/kernel_members.hpp"

namespace brink::detail {

enum class Flaw {
  none,
  message,
  receive,
  visit_once,
  monotone,
  runs_ahead,
  send,
  along,
  follows,
  wants,
  satisfied,
  priority,
  relay,
  prefetch,
  start,
  unreached,
  combine,
  absorbs
};

struct OptionalNames {
  int visit_once, monotone, runs_ahead, send, along, follows, wants, satisfied, priority, relay,
      prefetch, start, unreached, absorbs;
};

/// A name is ambiguous here just if T has it too, even as a template, an overload or a private
/// member. A final class cannot be a base, so there only plain members are found.
template <class T>
struct WithOptionalNames : std::conditional_t<std::is_final_v<T>, std::false_type, T>,
                           OptionalNames {};

// clang-format off
#define BRINK_DECLARES(name)                \
  template <class T> concept declares_##name = \
      requires { &T::name; } || !requires { &WithOptionalNames<T>::name; }
BRINK_DECLARES(visit_once);
BRINK_DECLARES(monotone);
BRINK_DECLARES(runs_ahead);
BRINK_DECLARES(send);
BRINK_DECLARES(along);
BRINK_DECLARES(follows);
BRINK_DECLARES(wants);
BRINK_DECLARES(satisfied);
BRINK_DECLARES(priority);
BRINK_DECLARES(relay);
BRINK_DECLARES(prefetch);
BRINK_DECLARES(start);
BRINK_DECLARES(unreached);
BRINK_DECLARES(absorbs);
#undef BRINK_DECLARES
// clang-format on

/// The first flaw of K.
template <class K>
constexpr Flaw flaw_of() {
  if constexpr (!HasMessage<K>) {
    return Flaw::message;
  } else {
    if (!Receives<K>) return Flaw::receive;
    if (declares_visit_once<K> && !StatesVisitOnce<K>) return Flaw::visit_once;
    if (declares_monotone<K> && !StatesMonotone<K>) return Flaw::monotone;
    if ((declares_runs_ahead<K> && !StatesRunsAhead<K>) || (RunsAhead<K> && VisitsOnce<K>)) {
      return Flaw::runs_ahead;
    }
    if (!Sends<K> && (declares_send<K> || !std::is_same_v<typename K::Message, Sender>)) {
      return Flaw::send;
    }
    if (declares_along<K> && !Carries<K>) return Flaw::along;
    if (declares_follows<K> && !Filters<K>) return Flaw::follows;
    if (declares_wants<K> && !Wants<K>) return Flaw::wants;
    if (declares_satisfied<K> && !Satisfiable<K>) return Flaw::satisfied;
    if (declares_priority<K> && !Prioritised<K>) return Flaw::priority;
    if (RunsAhead<K> && declares_relay<K> && !Relays<K>) return Flaw::relay;
    if (declares_prefetch<K> && !Prefetches<K>) return Flaw::prefetch;
    if (declares_start<K> && !Starts<K>) return Flaw::start;
    if (declares_unreached<K> && !(MarksUnreached<K> && VisitsOnce<K>)) return Flaw::unreached;
    if constexpr (HasCombine<K>) {
      using Combine = typename K::Combine;
      if (declares_absorbs<Combine> && !Absorbs<Combine, typename K::Message>) return Flaw::absorbs;
    }
    return VisitsOnce<K> || HasCombine<K> ? Flaw::none : Flaw::combine;
  }
}

/// Whether K is a Kernel. If it is not, exactly one assertion fails.
template <class K>
constexpr bool check_kernel() {
  constexpr Flaw flaw = flaw_of<K>();
  static_assert(flaw != Flaw::message,
                "a kernel needs `using Message = T;` with T trivially copyable");
  static_assert(flaw != Flaw::receive,
                "a kernel needs `bool receive(Vertex, Message, Step) const`");
  static_assert(flaw != Flaw::visit_once, "`visit_once` must be a public `static constexpr bool`");
  static_assert(flaw != Flaw::monotone, "`monotone` must be a public `static constexpr bool`");
  static_assert(flaw != Flaw::runs_ahead,
                "`runs_ahead` must be a public `static constexpr bool`, and excludes `visit_once`");
  static_assert(flaw != Flaw::send,
                "a kernel needs `Message send(Vertex) const`, or no `send` and Message = Sender");
  static_assert(flaw != Flaw::along, "`along` must be `Message along(Message, Edge) const`");
  static_assert(flaw != Flaw::follows, "`follows` must be `bool follows(Message, Edge) const`");
  static_assert(flaw != Flaw::wants, "`wants` must be `bool wants(Vertex) const`");
  static_assert(flaw != Flaw::satisfied,
                "`satisfied` must be `bool satisfied(Vertex, Message) const`");
  static_assert(flaw != Flaw::priority,
                "`priority` must be `std::uint64_t priority(Vertex) const`, or real if `monotone`");
  static_assert(flaw != Flaw::relay,
                "`relay` must be `Message relay(Vertex, Message) const`, and needs `monotone`, and "
                "a `priority(Message)` beside any `priority(Vertex)`");
  static_assert(flaw != Flaw::prefetch, "`prefetch` must be `void prefetch(Vertex) const`");
  static_assert(flaw != Flaw::start, "`start` must be `void start(Vertex) const`");
  static_assert(flaw != Flaw::unreached,
                "`unreached` must be `void unreached(Vertex) const`, and needs `visit_once`");
  static_assert(flaw != Flaw::combine,
                "a kernel needs a `Combine` for its Message, or `visit_once`");
  static_assert(flaw != Flaw::absorbs,
                "a Combine's `absorbs` must be `static bool absorbs(Message held, Message)`");
  return flaw == Flaw::none;
}

}  // namespace brink::detail
