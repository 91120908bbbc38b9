#pragma once

#include <cstdint>

#include "brink/graph/dealing.hpp"
#include "brink/graph/vertex.hpp"
#include "brink/primitives/probe.hpp"

namespace brink {

/// How one rank indexes vertices. Every rank has `stride` indices for its own. Those of a grid
/// row's ranks, end to end, are the *rows* of an adjacency, and a grid column's are its *columns*.
struct Layout {
  std::uint32_t stride = 0;  ///< A multiple of 32.
  std::uint32_t owned = 0;
  /// A multiple of 32, the same on all ranks. No vertex from this index on has an arc.
  std::uint32_t connected = 0;
  std::uint32_t row_count = 0;
  std::uint32_t column_count = 0;
  std::uint32_t first_own_row = 0;
  std::uint32_t first_own_column = 0;
  std::uint64_t first_column_id = 0;

  KOKKOS_FUNCTION Vertex vertex(std::uint32_t index) const {
    return {index, column_id(first_own_column + index)};
  }
  KOKKOS_FUNCTION GlobalVertex column_id(std::uint32_t column) const {
    return GlobalVertex{first_column_id + column};
  }
  /// Whether this rank holds the whole of each of its vertices' rows, as in a one-column grid.
  KOKKOS_FUNCTION bool whole_rows() const { return row_count == stride; }

  int owner(GlobalVertex v) const {
    return static_cast<int>(static_cast<std::uint64_t>(v) / stride);
  }
  std::uint32_t index(GlobalVertex v) const { return static_cast<std::uint64_t>(v) % stride; }
};

/// The way between one rank's vertex indices and the vertex numbers.
struct Numbering {
  Dealing dealing;
  std::uint32_t rank = 0;
  Array<std::uint32_t> slot_of_index;
  Array<std::uint32_t> index_of_slot;  ///< `no_index` for a number that is no vertex.

  KOKKOS_FUNCTION VertexNumber number(Vertex v) const {
    return dealing.number({rank, slot_of_index[v.index]});
  }
};

}  // namespace brink
