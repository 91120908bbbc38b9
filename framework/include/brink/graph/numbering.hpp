#pragma once

#include <cstdint>

#include "brink/graph/detail/partition.hpp"
#include "brink/graph/vertex.hpp"

namespace brink {

/// Gives a kernel a vertex's `VertexNumber`, which is the same on every grid and rises with the id.
/// Only `number` is public interface.
struct Numbering {
  KOKKOS_FUNCTION VertexNumber number(Vertex v) const {
    return partition.number({rank, detail::Slot{slot_of_index[v.index]}});
  }

  detail::BlockCyclicPartition partition;
  std::uint32_t rank = 0;
  Array<std::uint32_t> slot_of_index;
  Array<std::uint32_t> index_of_slot;  ///< `no_index` for a number that is no vertex.
};

}  // namespace brink
