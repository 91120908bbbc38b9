#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink {

struct Components {
  /// The number of one vertex of the component, the same at any rank count. `graph.ids()` has its
  /// id.
  VertexArray<VertexNumber> label;
  std::uint64_t count;
};

/// Collective. Weakly connected components: arcs count in both directions.
Components components(const Graph& graph);

}  // namespace brink
