#pragma once

// Map, filter and reduce over vertices. Each function runs on the vertex's owner, in parallel.

#include <cstdint>
#include <type_traits>

#include "brink/engine/combine.hpp"
#include "brink/engine/vertex_set.hpp"

namespace brink {

template <class Visit>
static void for_each_vertex(const Graph& graph, const VertexSet& vertices, const Visit& visit) {
  const Layout layout = graph.layout();
  const VertexSet::Members members = vertices.members();
  for_each_index(
      "brink::for_each_vertex", members.size,
      KOKKOS_LAMBDA(std::uint64_t i) { visit(layout.vertex(members[i])); });
}

template <class Visit>
void for_each_vertex(const Graph& graph, const Visit& visit) {
  for_each_vertex(graph, VertexSet::all(graph), visit);
}

/// The array of `value(v)`.
template <class T, class Value>
static VertexArray<T> map_vertices(const Graph& graph, const std::string& label,
                                   const Value& value) {
  const auto array = graph.vertex_array<T>(label);
  for_each_vertex(
      graph, KOKKOS_LAMBDA(Vertex v) { array[v] = value(v); });
  return array;
}

/// The vertices for which `keep(v)` is true.
template <class Keep>
static VertexSet filter_vertices(const Graph& graph, const Keep& keep) {
  const Layout layout = graph.layout();
  const auto kept = allocate<std::uint32_t>("brink::filtered", layout.owned);
  std::uint32_t count = 0;
  Kokkos::parallel_scan(
      "brink::filter_vertices", IndexRange(0, layout.owned),
      KOKKOS_LAMBDA(std::uint64_t index, std::uint32_t & before, bool final) {
        if (!keep(layout.vertex(index))) return;
        if (final) kept[before] = index;
        ++before;
      },
      count);
  return VertexSet(Kokkos::subview(kept, std::pair(0U, count)));
}

namespace detail {

/// A Brink combiner as a Kokkos reducer.
template <class Combine, class T>
struct Reducer {
  using reducer = Reducer;
  using value_type = T;
  using result_view_type = Kokkos::View<T, Kokkos::HostSpace, Kokkos::MemoryUnmanaged>;

  T* result;

  KOKKOS_FUNCTION void init(T& value) const { value = identity_of<Combine, T>(); }
  KOKKOS_FUNCTION void join(T& into, const T& from) const { into = Combine{}(into, from); }
#if KOKKOS_VERSION < 30700
  KOKKOS_FUNCTION void join(volatile T& into, const volatile T& from) const {
    join(const_cast<T&>(into), const_cast<const T&>(from));
  }
#endif
  KOKKOS_FUNCTION T& reference() const { return *result; }
  KOKKOS_FUNCTION result_view_type view() const { return result_view_type(result); }
  KOKKOS_FUNCTION bool references_scalar() const { return true; }
};

}  // namespace detail

/// Collective. `value(v)` combined over the vertices, on every rank.
template <class Combine, class T, class Value>
static T reduce_vertices(const Graph& graph, const VertexSet& vertices, const Value& value) {
  const Layout layout = graph.layout();
  const VertexSet::Members members = vertices.members();
  T own = identity_of<Combine, T>();
  Kokkos::parallel_reduce(
      "brink::reduce_vertices", IndexRange(0, members.size),
      KOKKOS_LAMBDA(std::uint64_t i, T & partial) {
        partial = Combine{}(partial, T(value(layout.vertex(members[i]))));
      },
      detail::Reducer<Combine, T>{&own});
  // Along the rows and then the columns, so that no rank hears from more than R + C others.
  for (const GridLine* line : {&graph.grid().row, &graph.grid().column}) {
    const std::vector<T> parts = line->comm().gather_all(own);
    own = identity_of<Combine, T>();
    for (const T& part : parts) own = Combine{}(own, part);
  }
  return own;
}

template <class Combine, class T, class Value>
T reduce_vertices(const Graph& graph, const Value& value) {
  return reduce_vertices<Combine, T>(graph, VertexSet::all(graph), value);
}

}  // namespace brink
