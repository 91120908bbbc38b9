#include "brink/graph/lookup.hpp"

#include <algorithm>
#include <iterator>

namespace brink {
namespace {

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

std::vector<Seat> detail::owners_and_indices(const Graph& graph,
                                             std::span<const GlobalVertex> vertices) {
  const Layout& layout = graph.layout();
  std::vector<Seat> seats;
  seats.reserve(vertices.size());
  graph.comm().agree([&] {
    for (const GlobalVertex v : vertices) {
      if (v == no_vertex) throw InputError("no_vertex has no value");
      seats.push_back({static_cast<std::uint32_t>(layout.owner(v)), layout.index(v)});
    }
  });
  return seats;
}

std::vector<GlobalVertex> vertices_numbered(const Graph& graph,
                                            std::span<const VertexNumber> numbers) {
  return convert_present(numbers, no_vertex_number, no_vertex, [&](const auto& present) {
    std::vector<Seat> seats(present.size());
    std::ranges::transform(present, seats.begin(), [&](VertexNumber number) {
      return graph.numbering().dealing.seat(number);
    });
    const auto indices = detail::fetch(graph.comm(), graph.numbering().index_of_slot.data(), seats);
    std::vector<GlobalVertex> vertices;
    for (std::size_t i = 0; i < seats.size(); ++i) {
      const std::uint64_t first = std::uint64_t{seats[i].owner} * graph.layout().stride;
      vertices.push_back(indices[i] == no_index ? no_vertex : GlobalVertex{first + indices[i]});
    }
    return vertices;
  });
}

std::vector<VertexNumber> numbers_of(const Graph& graph, std::span<const GlobalVertex> vertices) {
  return convert_present(vertices, no_vertex, no_vertex_number, [&](const auto& present) {
    const std::vector<Seat> places = detail::owners_and_indices(graph, present);
    const auto slots = detail::fetch(graph.comm(), graph.numbering().slot_of_index.data(), places);
    std::vector<VertexNumber> numbers(places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      numbers[i] = graph.numbering().dealing.number({places[i].owner, slots[i]});
    }
    return numbers;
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
  const Layout& layout = graph.layout();
  const Comm& comm = graph.comm();
  std::vector<GlobalVertex> path{target};
  // Each owner follows the path for as long as it stays on its rank. It ends at a repeat.
  while (path.back() != no_vertex && (path.size() < 2 || path.back() != path.rbegin()[1])) {
    const int owner = layout.owner(path.back());
    std::vector<GlobalVertex> stretch;
    for (GlobalVertex at = path.back(); owner == comm.rank(); at = stretch.back()) {
      const GlobalVertex parent = value_on_host(parents.view().data() + layout.index(at));
      stretch.push_back(parent);
      if (parent == at || parent == no_vertex || layout.owner(parent) != owner) break;
      if (stretch.size() > graph.vertex_count()) break;
    }
    comm.broadcast(stretch, owner);
    path.insert(path.end(), stretch.begin(), stretch.end());
    if (path.size() > graph.vertex_count() + 1) throw Error("the parents form a cycle");
  }
  if (path.back() == no_vertex) return {};
  return {path.rbegin() + 1, path.rend()};
}

}  // namespace brink
