#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "brink/graph/adjacency.hpp"
#include "brink/graph/grid.hpp"
#include "brink/graph/layout.hpp"
#include "brink/graph/vertex.hpp"
#include "brink/io/graph_input.hpp"

namespace brink {

/// What is known of all the input's weights.
struct WeightSummary {
  bool non_negative = true;  ///< And finite.
  bool whole = true;
  bool single_precision = true;
  double typical = 1;  ///< The geometric mean of a sample of the positive ones.
};

/// What a graph shares with its `reversed()` and `both_ways()` forms.
struct VertexSpace {
  Grid grid;
  Reading reading;
  Dictionary ids;
  WeightSummary weights;
  Numbering numbering;
  Layout layout;
  std::uint64_t vertices = 0;
  std::uint64_t connected_vertices = 0;  ///< Those with an arc.
  /// The engine's buffers, kept from one traversal to the next.
  mutable std::shared_ptr<void> workspace;
};

/// A graph spread over a grid of ranks. It never changes, and copies share it. Parallel arcs are
/// merged into the lightest; a loop is an arc like any other.
class Graph {
 public:
  /// Collective. See `build.hpp` for the ways to make a graph.
  Graph(std::shared_ptr<const VertexSpace> space, Adjacency out, Adjacency in, bool directed);

  const Comm& comm() const { return space_->grid.all.comm(); }
  const Reading& reading() const { return space_->reading; }
  const Dictionary& ids() const { return space_->ids; }
  bool directed() const { return directed_; }
  std::uint64_t vertex_count() const { return space_->vertices; }
  /// After merging. An undirected edge is two arcs, unless it is a loop.
  std::uint64_t arc_count() const { return arcs_; }

  /// A value for each vertex, not yet set.
  template <class T>
  VertexArray<T> vertex_array(const std::string& label) const {
    return VertexArray<T>(allocate<T>(label, layout().owned));
  }
  template <class T>
  VertexArray<T> vertex_array(const std::string& label, const T& initial) const {
    return VertexArray<T>(filled(label, layout().owned, initial));
  }

  /// Collective.
  VertexArray<std::uint64_t> out_degrees() const;
  /// How many arcs lead from each vertex to itself.
  VertexArray<std::uint8_t> loops() const;

  /// The graph with its arcs turned round, at no cost. Vertex arrays serve both.
  Graph reversed() const;
  /// Collective. The graph with each arc of a directed graph also turned round, and not merged.
  /// An undirected graph stays as it is. Vertex arrays serve both.
  Graph both_ways() const;

  const VertexSpace& space() const { return *space_; }
  const Grid& grid() const { return space_->grid; }
  const Layout& layout() const { return space_->layout; }
  const Numbering& numbering() const { return space_->numbering; }
  /// Row u lists the targets of u's arcs.
  const Adjacency& out() const { return out_; }
  /// Row v lists the sources of the arcs into v.
  const Adjacency& in() const { return in_; }

 private:
  std::shared_ptr<const VertexSpace> space_;
  Adjacency out_;
  Adjacency in_;
  bool directed_;
  std::uint64_t arcs_;
};

}  // namespace brink
