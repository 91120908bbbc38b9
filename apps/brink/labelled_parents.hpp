#pragma once

#include "brink/graph/export.hpp"
#include "brink/graph/lookup.hpp"

namespace brink::app {

/// A tree's parents as Graph500 wants them: the generator's labels, each at the place that its
/// vertex's own label gives it on its owner, whatever order the builder chose.
class LabelledParents {
 public:
  explicit LabelledParents(const Graph& graph);

  /// Collective.
  void assign(const VertexArray<GlobalVertex>& parent) const;

  /// Collective. The labels in the order of `exported`.
  std::vector<VertexNumber> exported(const Export& exported) const;

 private:
  Graph graph_;
  Array<VertexNumber> by_slot_;
  Array<std::uint32_t> label_of_column_;  // On a grid of one column, that is every vertex.
  Array<std::uint32_t> by_index_;         // The parents of the vertices with arcs, and then none.
};

}  // namespace brink::app
