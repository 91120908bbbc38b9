#include "brink/engine/level_sweep.hpp"

#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Unsigned sums wrap around, so they are exact in any order.
struct AddOwnNumber {
  VertexArray<std::uint64_t> result;
  Numbering numbering;

  KOKKOS_FUNCTION std::uint64_t operator()(Vertex v, std::uint64_t combined) const {
    return result[v] = combined + numbering.number(v) + 1;
  }
};

/// `senders` lists each vertex's neighbours, of which those `step` levels away count.
std::vector<std::uint64_t> swept(const Neighbours& senders, const std::vector<double>& depth,
                                 int step) {
  std::vector<std::uint64_t> order;
  for (std::uint64_t v = 0; v < depth.size(); ++v) {
    if (depth[v] != far_away) order.push_back(v);
  }
  std::ranges::sort(order, {}, [&](std::uint64_t v) { return -step * depth[v]; });
  std::vector<std::uint64_t> value(depth.size());
  for (const std::uint64_t v : order) {
    value[v] = v + 1;
    for (const auto& [u, weight] : senders[v])
      value[v] += depth[u] == depth[v] + step ? value[u] : 0;
  }
  return value;
}

void check_sweeps(const TestGraph& sample, const Graph& graph,
                  const std::vector<std::uint64_t>& sources) {
  const Neighbours out = neighbours_of(sample);
  const Neighbours in = neighbours_of(sample, true);
  Levels levels(graph);
  LevelSweep<Sum, std::uint64_t> sweep(graph);
  const AddOwnNumber function{graph.vertex_array<std::uint64_t>("result"), graph.numbering()};
  for (const std::uint64_t source : sources) {
    INFO("from " << source);
    const std::vector<double> depth = hops(out, source);
    levels.search(vertex(graph, source));
    CHECK(as_distances(whole(graph, levels.depth())) == depth);
    const auto last = static_cast<double>(levels.size() - 1);
    const std::uint64_t in_last =
        world().sum<std::uint64_t>(levels[levels.size() - 1].members().size);
    CHECK(in_last != 0);
    CHECK(std::cmp_equal(in_last, std::ranges::count(depth, last)));

    function.result.fill(0);
    sweep.forward(levels, function);
    CHECK(whole(graph, function.result) == swept(in, depth, -1));
    sweep.backward(levels, function);
    CHECK(whole(graph, function.result) == swept(out, depth, 1));
  }
}

/// As in docs/library.md.
std::vector<double> count_paths(const Graph& graph, GlobalVertex source) {
  const auto paths = graph.vertex_array("paths", 0.0);
  Levels levels(graph);
  LevelSweep<Sum, double> sweep(graph);
  levels.search(source);
  sweep.forward(
      levels, KOKKOS_LAMBDA(Vertex v, double arriving) {
        return paths[v] = v.id == source ? 1 : arriving;
      });
  return whole(graph, paths);
}

}  // namespace

TEST_CASE("a sweep combines the level before each vertex, and nothing of an earlier sweep") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    check_sweeps(sample, graph, {0, sample.vertices / 2, sample.vertices - 1});
  });
}

TEST_CASE("small searches and large ones can follow each other in any order") {
  // Triangles with a tail, and from vertex 6000 on a path that takes several runs.
  TestGraph sample{"", 6600, GENERATE(false, true)};
  for (std::uint64_t v = 0; v < 6000; v += 4) {
    sample.edges.insert(sample.edges.end(),
                        {{v, v + 1}, {v + 1, v + 2}, {v, v + 2}, {v + 2, v + 3}});
  }
  for (std::uint64_t v = 6001; v < sample.vertices; ++v) sample.edges.push_back({v - 1, v});
  for (const GridShape shape : grids_of(world())) {
    check_sweeps(sample, build(world(), sample, {shape, {}}), {0, 1, 5001, 6000, 3, 2, 0});
  }
}

TEST_CASE("a lambda counts shortest paths, also where a vertex has many neighbours a level back") {
  TestGraph sample{"", 203, false, {{1, 202}}};
  for (std::uint64_t v = 2; v < 202; ++v) sample.edges.insert(sample.edges.end(), {{0, v}, {v, 1}});
  const Graph graph = build(world(), sample);
  std::vector<double> expected(sample.vertices, 1);
  expected[1] = expected[202] = 200;
  CHECK(count_paths(graph, vertex(graph, 0)) == expected);
}

TEST_CASE("levels go on past a pause") {
  // A relay takes far more levels between two pauses than steps do.
  TestGraph path{"", may_relay && world().size() == 1 ? 66000U : 600U, false};
  for (std::uint64_t v = 1; v < path.vertices; ++v) path.edges.push_back({v - 1, v});
  const Graph graph = build(world(), path);
  Levels levels(graph);
  unsigned pauses = 0;
  levels.search(vertex(graph, 0), [&] { ++pauses; });
  CHECK(pauses >= 2);
  CHECK(levels.size() == path.vertices);
  CHECK(as_distances(whole(graph, levels.depth())) == hops(neighbours_of(path), 0));
}
