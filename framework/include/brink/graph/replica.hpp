#pragma once

#include <functional>
#include <span>
#include <vector>

#include "brink/graph/graph.hpp"

namespace brink {

/// A whole copy of a graph on each rank, so that the ranks can run different searches at once.
class Replica {
 public:
  /// Gives a copy another form, as `store_in_cells` does.
  using Prepare = std::function<void(Graph&)>;

  /// About how much memory each rank needs to make one and search it.
  static double bytes_for(const Graph& original);

  /// Collective. The graph must have fewer than 2^32 vertex numbers.
  explicit Replica(const Graph& original, const Prepare& prepare = {});

  /// This rank's copy, on a communicator of its own. Its vertices have the original's numbers.
  const Graph& graph() const { return copy_; }

  /// Collective, each rank with its own list. The copy's vertices for those of the original.
  std::vector<GlobalVertex> copies_of(std::span<const GlobalVertex> vertices) const;

  /// Collective. Adds all ranks' values for each vertex to its value in the original's array.
  void add_up(const VertexArray<double>& of_copy, const VertexArray<double>& of_original) const;

 private:
  Graph original_;
  Graph copy_;
};

}  // namespace brink
