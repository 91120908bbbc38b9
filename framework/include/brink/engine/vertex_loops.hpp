#pragma once

// Map, filter and reduce over vertices. Each function runs on the vertex's owner, in parallel.

#include <cstdint>
#include <string>
#include <vector>

#include "brink/engine/combine.hpp"
#include "brink/engine/vertex_set.hpp"

namespace brink {

namespace detail {

/// Calls a function of a Vertex for the `i`th member of a set.
template <class Function>
struct OnMember {
  OnMember(const Graph& graph, const VertexSet& vertices, const Function& function)
      : indexing(graph.storage().indexing()), members(vertices.members(graph)), function(function) {
    graph.storage().require_own_arrays(function);
  }

  KOKKOS_FUNCTION decltype(auto) call(std::uint64_t i) const {
    return function(indexing.vertex(members[i]));
  }

  LocalIndexing indexing;
  VertexSet::Members members;
  Function function;
};

template <class Visit>
struct VisitVertex {
  OnMember<Visit> visit;

  KOKKOS_FUNCTION void operator()(std::uint64_t i) const { visit.call(i); }
};

template <class T, class Value>
struct StoreValue {
  VertexArray<T> array;
  Value value;

  KOKKOS_FUNCTION void operator()(Vertex v) const { array[v] = value(v); }
};

template <class Keep>
struct ListKept {
  OnMember<Keep> keep;
  std::uint32_t* kept;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint32_t& before, bool final) const {
    if (!keep.call(i)) return;
    if (final) kept[before] = keep.members[i];
    ++before;
  }
};

template <class Combine, class T>
struct MonoidOf {
  KOKKOS_FUNCTION static T identity() { return identity_of<Combine, T>(); }
  KOKKOS_FUNCTION static T combine(const T& a, const T& b) { return Combine{}(a, b); }
};

template <class Combine, class T, class Value>
struct CombineValue {
  OnMember<Value> value;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, T& partial) const {
    partial = Combine{}(partial, T(value.call(i)));
  }
};

}  // namespace detail

template <class Visit>
void for_each_vertex(const Graph& graph, const VertexSet& vertices, const Visit& visit) {
  detail::for_each_index("brink::for_each_vertex", vertices.members().size,
                         detail::VisitVertex<Visit>{{graph, vertices, visit}});
}

template <class Visit>
void for_each_vertex(const Graph& graph, const Visit& visit) {
  for_each_vertex(graph, VertexSet::all(graph), visit);
}

/// The array of `value(v)`.
template <class T, class Value>
VertexArray<T> map_vertices(const Graph& graph, const std::string& label, const Value& value) {
  const auto array = graph.vertex_array<T>(label);
  for_each_vertex(graph, detail::StoreValue<T, Value>{array, value});
  return array;
}

/// The vertices for which `keep(v)` is true.
template <class Keep>
VertexSet filter_vertices(const Graph& graph, const Keep& keep) {
  const VertexSet all = VertexSet::all(graph);
  const auto kept = detail::allocate<std::uint32_t>("brink::filtered", all.members().size);
  std::uint32_t count = 0;
  Kokkos::parallel_scan("brink::filter_vertices", detail::IndexRange(0, kept.size()),
                        detail::ListKept<Keep>{{graph, all, keep}, kept.data()}, count);
  return {Kokkos::subview(kept, std::pair(0U, count)), graph.storage().space->tag};
}

/// Collective. `value(v)` combined over the vertices, on every rank.
template <class Combine, class T, class Value>
T reduce_vertices(const Graph& graph, const VertexSet& vertices, const Value& value) {
  using Monoid = detail::MonoidOf<Combine, T>;
  T own = Monoid::identity();
  Kokkos::parallel_reduce("brink::reduce_vertices", detail::IndexRange(0, vertices.members().size),
                          detail::CombineValue<Combine, T, Value>{{graph, vertices, value}},
                          detail::Reducer<Monoid, T>{&own});
  // Along the rows and then the columns, so that no rank hears from more than R + C others.
  const detail::ProcessGrid& grid = graph.storage().grid();
  for (const detail::GridComm* line : {&grid.row, &grid.column}) {
    const std::vector<T> parts = line->comm().gather_all(own);
    own = Monoid::identity();
    for (const T& part : parts) own = Monoid::combine(own, part);
  }
  return own;
}

template <class Combine, class T, class Value>
T reduce_vertices(const Graph& graph, const Value& value) {
  return reduce_vertices<Combine, T>(graph, VertexSet::all(graph), value);
}

}  // namespace brink
