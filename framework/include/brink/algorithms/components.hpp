#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink {

struct Components {
  /// One vertex of the component, the same at any rank count.
  VertexArray<GlobalVertex> label;
  std::uint64_t count;
};

/// Collective. Weakly connected components: arcs count in both directions.
Components components(const Graph& graph);

}  // namespace brink
