#include "brink/engine/vertex_set.hpp"

#include <algorithm>

namespace brink {
namespace {

bool owns(const Graph& graph, GlobalVertex vertex) {
  if (vertex == no_vertex) return false;
  graph.storage().space->require_vertex(vertex);
  return graph.storage().indexing().owner(vertex) == graph.comm().rank();
}

Array<std::uint32_t> own_indices(const Graph& graph, std::span<const GlobalVertex> vertices) {
  std::vector<std::uint32_t> indices;
  for (const GlobalVertex vertex : vertices) {
    if (owns(graph, vertex)) indices.push_back(graph.storage().indexing().index(vertex));
  }
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
  return detail::to_device<std::uint32_t>("brink::vertex_set", indices);
}

}  // namespace

VertexSet::VertexSet(const Graph& graph, GlobalVertex vertex) : graph_(graph.storage().space->tag) {
  if (owns(graph, vertex)) members_ = {nullptr, graph.storage().indexing().index(vertex), 1};
}

VertexSet::VertexSet(const Graph& graph, std::span<const GlobalVertex> vertices)
    : VertexSet(own_indices(graph, vertices), graph.storage().space->tag) {}

VertexSet::VertexSet(Array<std::uint32_t> indices, detail::GraphTag graph)
    : storage_(std::move(indices)),
      members_{storage_.data(), 0, static_cast<std::uint32_t>(storage_.size())},
      graph_(graph) {}

VertexSet VertexSet::all(const Graph& graph) {
  VertexSet set(graph, no_vertex);
  set.members_.size = graph.storage().indexing().owned;
  return set;
}

VertexSet VertexSet::copy_of(const Members& listed, detail::GraphTag graph) {
  const auto copy = detail::allocate<std::uint32_t>("brink::kept_frontier", listed.size);
  detail::copy_on_device(copy.data(), listed.list, listed.size * sizeof(std::uint32_t));
  return {copy, graph};
}

}  // namespace brink
