#include "brink/engine/vertex_set.hpp"

#include <algorithm>

namespace brink {
namespace {

bool owns(const Graph& graph, GlobalVertex vertex) {
  return vertex != no_vertex && graph.layout().owner(vertex) == graph.comm().rank();
}

Array<std::uint32_t> own_indices(const Graph& graph, std::span<const GlobalVertex> vertices) {
  std::vector<std::uint32_t> indices;
  for (const GlobalVertex vertex : vertices) {
    if (owns(graph, vertex)) indices.push_back(graph.layout().index(vertex));
  }
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return to_device<std::uint32_t>("brink::vertex_set", indices);
}

}  // namespace

VertexSet::VertexSet(const Graph& graph, GlobalVertex vertex) {
  if (owns(graph, vertex)) members_ = {nullptr, graph.layout().index(vertex), 1};
}

VertexSet::VertexSet(const Graph& graph, std::span<const GlobalVertex> vertices)
    : VertexSet(own_indices(graph, vertices)) {}

VertexSet::VertexSet(Array<std::uint32_t> indices)
    : storage_(std::move(indices)),
      members_{storage_.data(), 0, static_cast<std::uint32_t>(storage_.size())} {}

VertexSet VertexSet::all(const Graph& graph) {
  VertexSet set;
  set.members_.size = graph.layout().owned;
  return set;
}

}  // namespace brink
