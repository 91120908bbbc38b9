#pragma once

// Between the user's ids and a graph's vertices. All are collective; each rank may give its own
// list, unless it says otherwise.

#include <span>
#include <string>
#include <vector>

#include "brink/graph/detail/remote_lookup.hpp"
#include "brink/graph/graph.hpp"

namespace brink {

/// The vertices with these ids; `no_vertex` where there is none.
std::vector<GlobalVertex> find_vertices(const Graph& graph, std::span<const std::string> ids);

/// The vertex with this id, which all ranks give. Throws an InputError if there is none.
GlobalVertex find_vertex(const Graph& graph, const std::string& id);

/// The refusal of `what`, an id and perhaps its role.
InputError not_a_vertex(const std::string& what, const Reading& reading);

/// The user's ids; "" for `no_vertex`.
std::vector<std::string> ids_of(const Graph& graph, std::span<const GlobalVertex> vertices);
std::string id_of(const Graph& graph, GlobalVertex vertex);

std::vector<GlobalVertex> vertices_numbered(const Graph& graph,
                                            std::span<const VertexNumber> numbers);
std::vector<VertexNumber> numbers_of(const Graph& graph, std::span<const GlobalVertex> vertices);

namespace detail {

/// Collective. Throws an InputError unless all are vertices of the graph.
std::vector<OwnerAndOffset> owners_and_indices(const Graph& graph,
                                               std::span<const GlobalVertex> vertices);

}  // namespace detail

/// The values of these vertices.
template <class T>
std::vector<T> values_at(const Graph& graph, const VertexArray<T>& array,
                         std::span<const GlobalVertex> vertices) {
  graph.storage().require_own_arrays(array);
  return detail::fetch<T>(graph.storage().grid().all, detail::ElementOf<T>{array.view().data()},
                          detail::owners_and_indices(graph, vertices));
}

template <class T>
T value_at(const Graph& graph, const VertexArray<T>& array, GlobalVertex vertex) {
  return values_at(graph, array, std::span(&vertex, 1)).front();
}

/// The value of the vertex with this id, which all ranks give.
template <class T>
T value_at(const Graph& graph, const VertexArray<T>& array, const std::string& id) {
  return value_at(graph, array, find_vertex(graph, id));
}

/// The vertices from the root of a tree down to `target`, which all ranks give. It is empty if
/// `target` has no parent. A root is its own parent.
std::vector<GlobalVertex> path_to(const Graph& graph, const VertexArray<GlobalVertex>& parents,
                                  GlobalVertex target);

}  // namespace brink
