#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "brink/graph/detail/storage.hpp"

namespace brink {

/// What `both_ways` makes of a pair of opposite arcs, and of a loop.
enum class ParallelArcs {
  merge,  ///< One edge, with the lighter weight.
  keep    ///< Two edges, so that a vertex's degree is its in-degree plus its out-degree.
};

/// A graph spread over a grid of ranks. It never changes, and copies share it. Parallel arcs are
/// merged into the lightest; a loop is an arc like any other.
class Graph {
 public:
  /// Collective. See `build.hpp` for the ways to make a graph.
  Graph(detail::GraphStorage storage, bool directed);

  const Comm& comm() const { return storage_.grid().all.comm(); }
  GridShape grid_shape() const { return storage_.grid().shape; }
  const Reading& reading() const { return storage_.space->reading; }
  const Dictionary& ids() const { return storage_.space->ids; }
  const Numbering& numbering() const { return storage_.space->numbering; }
  const WeightSummary& weights() const { return storage_.space->weights; }
  bool directed() const { return directed_; }
  std::uint64_t vertex_count() const { return storage_.space->vertices; }
  /// The vertices with an arc, in or out.
  std::uint64_t connected_vertex_count() const { return storage_.space->connected_vertices; }
  /// After merging. An undirected edge is two arcs, unless it is a loop.
  std::uint64_t arc_count() const { return arcs_; }

  /// A value for each vertex, not yet set.
  template <class T>
  VertexArray<T> vertex_array(const std::string& label) const {
    return VertexArray<T>(detail::allocate<T>(label, storage_.indexing().owned),
                          storage_.space->tag);
  }
  template <class T>
  VertexArray<T> vertex_array(const std::string& label, const T& initial) const {
    VertexArray<T> array = vertex_array<T>(label);
    array.fill(initial);
    return array;
  }

  /// Collective.
  VertexArray<std::uint64_t> out_degrees() const;
  /// How many arcs lead from each vertex to itself.
  VertexArray<std::uint8_t> loops() const;

  /// The graph with its arcs turned round, at no cost. Vertex arrays serve both.
  Graph reversed() const;
  /// Collective. The undirected graph with an edge for each arc. An undirected graph stays as it
  /// is. Vertex arrays serve both.
  Graph both_ways(ParallelArcs parallel = ParallelArcs::merge) const;

  /// For the library's own use.
  const detail::GraphStorage& storage() const { return storage_; }
  /// Leaves nothing to use. Moving would not free the memory, since an older Kokkos copies Views.
  detail::GraphStorage take_storage() { return std::exchange(storage_, {}); }

 private:
  detail::GraphStorage storage_;
  bool directed_;
  std::uint64_t arcs_;
};

}  // namespace brink
