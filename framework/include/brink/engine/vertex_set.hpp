#pragma once

#include <cstdint>
#include <span>

#include "brink/graph/graph.hpp"

namespace brink {

/// Distinct vertices, each held by its owner: the sources of a traversal, or a frontier to keep.
class VertexSet {
 public:
  /// The indices as a kernel reads them: a list, or without one a run from `first`.
  struct Members {
    const std::uint32_t* list = nullptr;
    std::uint32_t first = 0;
    std::uint32_t size = 0;

    KOKKOS_FUNCTION std::uint32_t operator[](std::uint32_t i) const {
      return list != nullptr ? list[i] : first + i;
    }
  };

  VertexSet() = default;
  /// All ranks give the same vertices, and each keeps its own. `no_vertex` is left out.
  VertexSet(const Graph& graph, GlobalVertex vertex);
  VertexSet(const Graph& graph, std::span<const GlobalVertex> vertices);
  /// From distinct values of `Vertex::index`.
  explicit VertexSet(Array<std::uint32_t> indices);

  static VertexSet all(const Graph& graph);

  /// This rank's.
  const Members& members() const { return members_; }

 private:
  Array<std::uint32_t> storage_;
  Members members_;
};

}  // namespace brink
