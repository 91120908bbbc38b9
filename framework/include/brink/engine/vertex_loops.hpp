#pragma once

// Map, filter and reduce over vertices. Each function runs on the vertex's owner, in parallel.

#include <cstdint>
#include <new>
#include <string>
#include <vector>

#include "brink/engine/combine.hpp"
#include "brink/engine/vertex_set.hpp"

namespace brink {

namespace detail {

/// Calls a function of a Vertex for the members of a set. A task is one member, except that a CPU
/// takes consecutive vertices in blocks, whose loops the compiler can turn into vector
/// instructions.
template <class Function>
struct OnMember {
  static constexpr std::uint32_t block_size = 256;

  OnMember(const Graph& graph, const VertexSet& vertices, const Function& function)
      : indexing(graph.storage().indexing()), members(vertices.members(graph)), function(function) {
    graph.storage().require_own_arrays(function);
  }

  KOKKOS_FUNCTION bool has_blocks() const { return cpu_backend && members.list == nullptr; }
  std::uint64_t tasks() const { return divide_up(members.size, has_blocks() ? block_size : 1); }
  /// The local index at which a block begins.
  KOKKOS_FUNCTION std::uint32_t begin(std::uint64_t block) const {
    return members.first + min<std::uint64_t>(block * block_size, members.size);
  }

  KOKKOS_FUNCTION decltype(auto) call(LocalIndex v) const { return function(indexing.vertex(v)); }

  LocalIndexing indexing;
  VertexSet::Members members;
  Function function;
};

template <class Visit>
struct VisitVertex {
  OnMember<Visit> visit;

  KOKKOS_FUNCTION void operator()(std::uint64_t task) const {
    if (!visit.has_blocks()) return void(visit.call(visit.members[task]));
    for (std::uint32_t v = visit.begin(task), end = visit.begin(task + 1); v < end; ++v) {
      visit.call(LocalIndex{v});
    }
  }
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
    if (!keep.call(keep.members[i])) return;
    if (final) kept[before] = keep.members[i];
    ++before;
  }
};

template <class Combine, class T>
struct MonoidOf {
  KOKKOS_FUNCTION static T identity() { return identity_of<Combine, T>(); }
  KOKKOS_FUNCTION static T combine(const T& a, const T& b) { return Combine{}(a, b); }
};

template <class T, std::size_t size>
union Uninitialised {
  KOKKOS_FUNCTION Uninitialised() {}  // NOLINT(modernize-use-equals-default)

  T items[size];
};

template <class Combine, class T, class Value>
struct CombineValue {
  OnMember<Value> value;

  KOKKOS_FUNCTION void operator()(std::uint64_t task, T& partial) const {
    const auto add = [&](LocalIndex v) { partial = Combine{}(partial, T(value.call(v))); };
    if (!value.has_blocks()) return add(value.members[task]);
    // A block of longer values might not fit on the stack.
    if constexpr (cpu_backend && sizeof(T) <= 64) {
      combine_block(task, partial);
    } else {
      for (auto v = value.begin(task); v < value.begin(task + 1); ++v) add(LocalIndex{v});
    }
  }

  /// The compiler may not reorder a sum of real numbers, so a loop that made one could not use
  /// vector instructions. The values are found first, and then combined four at a time.
  KOKKOS_FUNCTION void combine_block(std::uint64_t block, T& partial) const {
    const std::uint32_t begin = value.begin(block);
    const std::uint32_t end = value.begin(block + 1);
    Uninitialised<T, OnMember<Value>::block_size> found;
    T* next = found.items;
    for (std::uint32_t v = begin; v < end; ++v) new (next++) T(value.call(LocalIndex{v}));
    const Combine both{};
    T sum = partial;
    const T* at = found.items;
    for (; next - at >= 4; at += 4) sum = both(sum, both(both(at[0], at[1]), both(at[2], at[3])));
    for (; at != next; ++at) sum = both(sum, *at);
    partial = sum;
  }
};

}  // namespace detail

template <class Visit>
void for_each_vertex(const Graph& graph, const VertexSet& vertices, const Visit& visit) {
  const detail::VisitVertex<Visit> body{{graph, vertices, visit}};
  detail::for_each_index("brink::for_each_vertex", body.visit.tasks(), body);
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
  const detail::CombineValue<Combine, T, Value> body{{graph, vertices, value}};
  Kokkos::parallel_reduce("brink::reduce_vertices", detail::IndexRange(0, body.value.tasks()), body,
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
