#pragma once

// Calls of a kernel's optional members, with what happens in their absence.

#include "brink/engine/detail/state.hpp"

namespace brink::detail {

template <class K>
using MessageOf = typename K::Message;

template <class K>
concept LooksAtEdges = Carries<K> || Filters<K>;

template <class K>
BRINK_CREW_FUNCTION MessageOf<K> message_from(const K& kernel, Vertex u) {
  if constexpr (Sends<K>) {
    return kernel.send(u);
  } else {
    return u.id;
  }
}

/// What a frontier vertex anywhere in the grid column sent, during a pull.
template <class K>
BRINK_CREW_FUNCTION MessageOf<K> message_in_column(const Field& field, std::uint32_t column) {
  if constexpr (Sends<K>) {
    return static_cast<const MessageOf<K>*>(field.outbox)[column];
  } else {
    return field.layout.column_id(column);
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

BRINK_CREW_FUNCTION void mark_on_an_edge([[maybe_unused]] bool inside) {
#if !defined(NDEBUG) && !defined(KOKKOS_ENABLE_CUDA)
  on_an_edge = inside;
#endif
}

/// Takes `message` along an arc. False if the kernel does not follow it.
template <class K>
BRINK_CREW_FUNCTION bool cross(const K& kernel, const Rows& rows, std::uint64_t arc,
                               MessageOf<K>& message) {
  bool followed = true;
  if constexpr (LooksAtEdges<K>) {
    const Edge edge{rows.weights[arc]};
    mark_on_an_edge(true);
    if constexpr (Filters<K>) followed = kernel.follows(message, edge);
    if constexpr (Carries<K>) {
      if (followed) message = kernel.along(message, edge);
    }
    mark_on_an_edge(false);
  }
  return followed;
}

}  // namespace brink::detail
