#pragma once

// Seeded graphs of many shapes, which every rank knows whole, and the ways to run on them.

#include <random>
#include <string>
#include <vector>

#include "brink/engine/options.hpp"
#include "brink/graph/build.hpp"
#include "brink/graph/export.hpp"
#include "brink/graph/lookup.hpp"
#include "support/catch.hpp"

namespace brink::test {

struct TestEdge {
  std::uint64_t source;
  std::uint64_t target;
  double weight = 1;
};

struct TestGraph {
  std::string name;
  std::uint64_t vertices;
  bool directed;
  std::vector<TestEdge> edges = {};
};

/// Directed and undirected: sparse, dense, with hubs, a star, a path, a lattice, islands, tiny.
std::vector<TestGraph> sample_graphs();

/// Each rank gives every p-th edge.
Graph build(const Comm& comm, const TestGraph& graph, const BuildOptions& options = {});

std::vector<GridShape> grids_of(const Comm& comm);

/// Calls `check(test graph, built graph)` for each sample on each grid.
template <class Check>
void for_each_graph(Check check) {
  for (const TestGraph& sample : sample_graphs()) {
    for (const GridShape shape : grids_of(world())) {
      INFO(sample.name << (sample.directed ? ", directed" : ", undirected") << " on "
                       << shape.text());
      check(sample, build(world(), sample, {shape, {}}));
    }
  }
}

/// Calls `check(options)` for each direction, with a roomy pool and with one of a single chunk.
template <class Check>
void for_each_direction(Check check) {
  for (const Direction direction : {Direction::automatic, Direction::push, Direction::pull}) {
    for (const std::uint32_t chunks : {0U, 1U}) {
      INFO("direction " << static_cast<int>(direction) << ", pool of " << chunks);
      check(TraverseOptions{.direction = direction, .pool_chunks = chunks});
    }
  }
}

inline GlobalVertex vertex(const Graph& graph, std::uint64_t id) {
  return find_vertex(graph, std::to_string(id));
}

/// All the values, by id, on every rank.
template <class T>
auto whole(const Graph& graph, const VertexArray<T>& array) {
  if constexpr (std::is_same_v<T, GlobalVertex>) {
    return detail::share_with_all<VertexNumber>(graph.comm(), Export(graph).vertex_numbers(array))
        .items;
  } else {
    return detail::share_with_all<T>(graph.comm(), Export(graph).values(array)).items;
  }
}

/// The position of the first value that differs by more than `tolerance`, or -1.
std::int64_t first_difference(const std::vector<double>& got, const std::vector<double>& expected,
                              double tolerance);

}  // namespace brink::test
