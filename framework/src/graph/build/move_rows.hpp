#pragma once

#include <cstdint>

#include "brink/graph/detail/exchange.hpp"
#include "brink/graph/graph.hpp"

namespace brink::detail {

template <class Value>
struct PackValue {
  std::uint32_t* sent;
  const std::uint32_t* position;
  Value value;

  KOKKOS_FUNCTION void operator()(std::uint32_t i) const { sent[position[i]] = value(i); }
};

/// The way of each vertex to a new owner, and to a new local index there.
struct VertexRoute {
  Exchange exchange;
  Array<std::uint32_t> position = {};  ///< By old local index, among those that are sent.
  Array<std::uint32_t> index = {};     ///< The new local index of each that arrives.

  /// Collective. Sends `value(old local index)` for each. Returns those that arrive.
  template <class Value>
  const std::uint32_t* send(ExchangeBuffers& buffers, const Value& value) {
    std::uint32_t* const sent = buffers.reserve<std::uint32_t>(position.size());
    for_each_index("brink::pack_values", position.size(),
                   PackValue<Value>{sent, position.data(), value});
    return exchange.send<std::uint32_t>(buffers).data();
  }
};

/// Collective. Takes each row along with its vertex, and frees `old` on the way. The columns keep
/// their old values. No rank may have 2^32 arcs, before or after.
LocalCsr move_rows(LocalCsr& old, VertexRoute& route, const VertexSpace& space);

}  // namespace brink::detail
