#include "brink/graph/lookup.hpp"

#include <algorithm>
#include <iterator>

namespace brink {

using namespace detail;

namespace {

struct VertexInSlot {
  Numbering numbering;
  std::uint32_t stride;

  KOKKOS_FUNCTION GlobalVertex operator()(std::uint32_t slot) const {
    return numbering.vertex_in(slot, stride);
  }
};

/// Applies `convert`, which is collective and takes a list, to the items that are not `missing`.
template <class From, class To, class Convert>
std::vector<To> convert_present(std::span<const From> items, const From& missing,
                                const To& missing_result, Convert convert) {
  std::vector<From> present;
  std::ranges::remove_copy(items, std::back_inserter(present), missing);
  std::vector<To> converted = convert(present);
  std::vector<To> results;
  results.reserve(items.size());
  auto next = std::make_move_iterator(converted.begin());
  for (const From& item : items) results.push_back(item == missing ? missing_result : *next++);
  return results;
}

}  // namespace

std::vector<OwnerAndOffset> detail::owners_and_indices(const Graph& graph,
                                                       std::span<const GlobalVertex> vertices) {
  const LocalIndexing& indexing = graph.storage().indexing();
  std::vector<OwnerAndOffset> places;
  places.reserve(vertices.size());
  graph.comm().run_and_share_errors([&] {
    for (const GlobalVertex v : vertices) {
      if (v == no_vertex) throw InputError("no_vertex has no value");
      graph.storage().space->require_vertex(v);
      places.push_back({static_cast<std::uint32_t>(indexing.owner(v)), indexing.index(v)});
    }
  });
  return places;
}

std::vector<GlobalVertex> vertices_numbered(const Graph& graph,
                                            std::span<const VertexNumber> numbers) {
  return convert_present(numbers, no_vertex_number, no_vertex, [&](const auto& present) {
    std::vector<OwnerAndOffset> places(present.size());
    std::ranges::transform(present, places.begin(), [&](VertexNumber number) {
      const auto [owner, slot] = graph.numbering().partition.locate(number);
      return OwnerAndOffset{owner, slot};
    });
    return fetch<GlobalVertex>(graph.storage().grid().all,
                               VertexInSlot{graph.numbering(), graph.storage().indexing().stride},
                               places);
  });
}

std::vector<VertexNumber> numbers_of(const Graph& graph, std::span<const GlobalVertex> vertices) {
  return convert_present(vertices, no_vertex, no_vertex_number, [&](const auto& present) {
    return fetch<VertexNumber>(graph.storage().grid().all, NumberAtIndex{graph.numbering()},
                               owners_and_indices(graph, present));
  });
}

std::vector<GlobalVertex> find_vertices(const Graph& graph, std::span<const std::string> ids) {
  return vertices_numbered(graph, graph.ids().numbers(ids));
}

InputError not_a_vertex(const std::string& what, const Reading& reading) {
  return InputError{what + " is not a vertex of " + reading.name};
}

GlobalVertex find_vertex(const Graph& graph, const std::string& id) {
  const GlobalVertex vertex = find_vertices(graph, std::span(&id, 1)).front();
  if (vertex == no_vertex) throw not_a_vertex(id, graph.reading());
  return vertex;
}

std::vector<std::string> ids_of(const Graph& graph, std::span<const GlobalVertex> vertices) {
  return convert_present(vertices, no_vertex, std::string(), [&](const auto& present) {
    return graph.ids().ids(numbers_of(graph, present));
  });
}

std::string id_of(const Graph& graph, GlobalVertex vertex) {
  return ids_of(graph, std::span(&vertex, 1)).front();
}

std::vector<GlobalVertex> path_to(const Graph& graph, const VertexArray<GlobalVertex>& parents,
                                  GlobalVertex target) {
  const LocalIndexing& indexing = graph.storage().indexing();
  const Comm& comm = graph.comm();
  graph.storage().require_own_arrays(parents);
  if (target != no_vertex) graph.storage().space->require_vertex(target);
  std::vector<GlobalVertex> path{target};
  // Each owner follows the path for as long as it stays on its rank. It ends at a repeat.
  while (path.back() != no_vertex && (path.size() < 2 || path.back() != path.rbegin()[1])) {
    const int owner = indexing.owner(path.back());
    std::vector<GlobalVertex> part;
    for (GlobalVertex at = path.back(); owner == comm.rank(); at = part.back()) {
      const GlobalVertex parent = value_on_host(parents.view().data() + indexing.index(at));
      part.push_back(parent);
      if (parent == at || parent == no_vertex || indexing.owner(parent) != owner) break;
      if (part.size() > graph.vertex_count()) break;
    }
    comm.broadcast(part, owner);
    path.insert(path.end(), part.begin(), part.end());
    if (path.size() > graph.vertex_count() + 1) throw Error("the parents form a cycle");
  }
  if (path.back() == no_vertex) return {};
  return {path.rbegin() + 1, path.rend()};
}

}  // namespace brink
