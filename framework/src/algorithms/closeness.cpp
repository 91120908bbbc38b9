#include "brink/algorithms/closeness.hpp"

namespace brink {

ClosenessMeter::ClosenessMeter(const Graph& graph)
    : other_vertices_(static_cast<double>(graph.vertex_count()) - 1), inward_(graph.reversed()) {
  if (graph.directed()) outward_.emplace(graph);
}

std::vector<Closeness> ClosenessMeter::measure(std::span<const GlobalVertex> vertices,
                                               const StopRequested& stop) {
  const std::vector<Reach> inward = inward_.search(vertices, stop);
  const std::vector<Reach> outward = outward_ ? outward_->search(vertices, stop) : inward;
  std::vector<Closeness> results;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    const double others = static_cast<double>(inward[i].depths.reached) - 1;
    const auto total = static_cast<double>(inward[i].depths.sum_of_depths);
    results.push_back({total > 0 ? others / total * (others / other_vertices_) : 0,
                       inward[i].sum_of_reciprocals, outward[i].depths.max_depth});
  }
  return results;
}

}  // namespace brink
