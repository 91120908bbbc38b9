#pragma once

#include <cstdint>

#include "brink/graph/detail/partition.hpp"
#include "brink/graph/vertex.hpp"

namespace brink {

/// Gives a kernel a vertex's `VertexNumber`, which is the same on every grid and rises with the id.
/// Only `number` is public interface.
struct Numbering {
  KOKKOS_FUNCTION VertexNumber number(Vertex v) const {
    if (has_cells) return number_of_index[v.index];
    return partition.number({rank, detail::Slot{slot_of_index[v.index]}});
  }

  /// The vertex whose number has this slot here, or `no_vertex`.
  KOKKOS_FUNCTION GlobalVertex vertex_in(std::uint32_t slot, std::uint32_t stride) const {
    const std::uint32_t entry = has_cells ? vertex_of_slot[slot] : index_of_slot[slot];
    if (entry == detail::no_index) return no_vertex;
    return GlobalVertex{has_cells ? entry : std::uint64_t{rank} * stride + entry};
  }

  detail::BlockCyclicPartition partition;
  std::uint32_t rank = 0;
  /// If so, a vertex need not belong to the rank that has its slot, and the second pair of arrays
  /// takes the place of the first. One grid column then holds all vertices, so 32 bits suffice.
  bool has_cells = false;

  Array<std::uint32_t> slot_of_index = {};
  Array<std::uint32_t> index_of_slot = {};  ///< `no_index` for a number that is no vertex.

  Array<std::uint32_t> number_of_index = {};
  Array<std::uint32_t> vertex_of_slot = {};  ///< Likewise.
};

namespace detail {

struct NumberAtIndex {
  Numbering numbering;

  KOKKOS_FUNCTION VertexNumber operator()(std::uint32_t index) const {
    return numbering.number({LocalIndex{index}, no_vertex});
  }
};

}  // namespace detail
}  // namespace brink
