#pragma once

// Calls of a kernel's optional members, with what happens in their absence.

#include "brink/engine/detail/buffers.hpp"

namespace brink::detail {

template <class K>
concept LooksAtEdges = Carries<K> || Filters<K>;

/// Whether a vertex may be expanded only in the bucket of exactly its priority.
template <class K>
concept StrictlyOrdered = Prioritised<K> && !Monotone<K>;

template <class K>
BRINK_CREW_FUNCTION MessageOf<K> message_from(const K& kernel, Vertex u) {
  if constexpr (Sends<K>) {
    return kernel.send(u);
  } else {
    return u.id;
  }
}

template <class K>
BRINK_CREW_FUNCTION bool is_wanted(const K& kernel, Vertex v) {
  if constexpr (Wants<K>) {
    return kernel.wants(v);
  } else {
    return true;
  }
}

/// A real priority becomes a fixed-point number with so many bits after the point.
template <class K>
inline constexpr unsigned fraction_bits = HasRealPriority<K> ? 24 : 0;

/// `v` is a vertex or, for a kernel that relays, the best message that one has got.
template <class K, class Item>
BRINK_CREW_FUNCTION std::uint64_t whole_priority(const K& kernel, Item v) {
  if constexpr (HasRealPriority<K>) {
    const double scaled = max<double>(0, kernel.priority(v)) * double{1U << fraction_bits<K>};
    return static_cast<std::int64_t>(min(scaled, 0x1p62));
  } else if constexpr (Prioritised<K>) {
    return min<std::uint64_t>(kernel.priority(v), no_priority - 1);
  } else {
    return 0;
  }
}

template <class K>
BRINK_CREW_FUNCTION MessageOf<K> no_message() {
  return identity_of<typename K::Combine, MessageOf<K>>();
}

BRINK_CREW_FUNCTION void mark_edge_function([[maybe_unused]] bool inside) {
#if !defined(NDEBUG) && !defined(BRINK_DEVICE_PASS)
  in_edge_function = inside;
#endif
}

/// Takes `message` along an arc. False if the kernel does not follow it.
template <class K>
BRINK_CREW_FUNCTION bool apply_edge(const K& kernel, const CsrView& csr, std::uint64_t arc,
                                    MessageOf<K>& message) {
  bool followed = true;
  if constexpr (LooksAtEdges<K>) {
    const Edge edge{csr.weights[arc]};
    mark_edge_function(true);
    if constexpr (Filters<K>) followed = kernel.follows(message, edge);
    if constexpr (Carries<K>) {
      if (followed) message = kernel.along(message, edge);
    }
    mark_edge_function(false);
  }
  return followed;
}

}  // namespace brink::detail
