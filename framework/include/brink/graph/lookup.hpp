#pragma once

// Between the user's ids and a graph's vertices. All are collective; each rank may give its own
// list, unless it says otherwise.

#include <span>
#include <string>
#include <vector>

#include "brink/comm/parcels.hpp"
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

/// `values[index]` for each index, on the host.
template <class T>
static std::vector<T> gather(const T* values, std::span<const std::uint32_t> indices) {
  Array<std::uint32_t> buffer;
  const std::uint32_t* const wanted = staged(indices, buffer);
  const auto found = allocate<T>("brink::gathered", indices.size());
  for_each_index(
      "brink::gather", indices.size(),
      KOKKOS_LAMBDA(std::uint64_t i) { found[i] = values[wanted[i]]; });
  return to_host(found);
}

/// For each seat, `values[seat.slot]` on the rank `seat.owner`.
template <class T>
std::vector<T> fetch(const Comm& comm, const T* values, std::span<const Seat> seats) {
  Parcels<std::uint32_t> asked =
      all_to_all(comm, make_parcels(
                           comm.size(), seats.size(), [&](std::size_t i) { return seats[i].owner; },
                           [&](std::size_t i) { return seats[i].slot; }));
  Parcels<T> replies;
  replies.items = gather<T>(values, asked.items);
  replies.starts = asked.starts;
  replies = all_to_all(comm, replies);
  std::vector<T> answers;
  answers.reserve(seats.size());
  for (const Seat& seat : seats) answers.push_back(replies.items[replies.starts[seat.owner]++]);
  return answers;
}

std::vector<Seat> owners_and_indices(const Graph& graph, std::span<const GlobalVertex> vertices);

}  // namespace detail

/// The values of these vertices.
template <class T>
std::vector<T> values_at(const Graph& graph, const VertexArray<T>& array,
                         std::span<const GlobalVertex> vertices) {
  return detail::fetch<T>(graph.comm(), array.view().data(),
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
