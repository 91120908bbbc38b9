#pragma once

#include <cstdint>
#include <span>

#include "brink/graph/graph.hpp"

namespace brink {

/// Distinct vertices, each held by its owner: the sources of a traversal, or a frontier to keep.
class VertexSet {
 public:
  /// The local indices as a kernel reads them: a list, or without one a run from `first`.
  struct Members {
    const std::uint32_t* list = nullptr;
    std::uint32_t first = 0;
    std::uint32_t size = 0;

    KOKKOS_FUNCTION detail::LocalIndex operator[](std::uint32_t i) const {
      return detail::LocalIndex{list != nullptr ? list[i] : first + i};
    }
  };

  VertexSet() = default;
  /// All ranks give the same vertices, and each keeps its own. `no_vertex` is left out.
  VertexSet(const Graph& graph, GlobalVertex vertex);
  VertexSet(const Graph& graph, std::span<const GlobalVertex> vertices);
  /// From distinct values of `Vertex::index`.
  VertexSet(Array<std::uint32_t> indices, detail::GraphTag graph);

  static VertexSet all(const Graph& graph);
  /// A set of its own with the same members, which stays valid when their list changes.
  static VertexSet copy_of(const Members& listed, detail::GraphTag graph);

  /// This rank's.
  const Members& members() const { return members_; }
  /// The same, or an InputError if they are of another graph.
  const Members& members(const Graph& graph) const {
    detail::require_same_graph(graph_, graph.storage().space->tag);
    return members_;
  }

 private:
  Array<std::uint32_t> storage_;
  Members members_;
  detail::GraphTag graph_ = detail::GraphTag::any;
};

}  // namespace brink
