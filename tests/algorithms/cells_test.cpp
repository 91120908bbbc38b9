#include "brink/engine/cells.hpp"

#include <numeric>

#include "brink/algorithms/betweenness.hpp"
#include "brink/algorithms/components.hpp"
#include "brink/algorithms/fingerprint.hpp"
#include "brink/algorithms/sssp.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

constexpr std::uint64_t side = 160;

/// A square lattice, with some more vertices that have no arc or one.
TestGraph lattice(bool is_shuffled, bool directed) {
  TestGraph graph{"lattice", side * side + 900, directed};
  std::mt19937_64 random(8);
  std::vector<std::uint64_t> id(graph.vertices);
  std::iota(id.begin(), id.end(), 0);
  if (is_shuffled) std::ranges::shuffle(id, random);
  const auto join = [&](std::uint64_t u, std::uint64_t v) {
    graph.edges.push_back({id[u], id[v], static_cast<double>(random() % 9) / (directed ? 10 : 1)});
    if (directed && random() % 4 != 0) graph.edges.push_back({id[v], id[u]});
  };
  for (std::uint64_t v = 0; v < side * side; ++v) {
    if (v % side != 0) join(v - 1, v);
    if (v >= side) join(v - side, v);
  }
  for (std::uint64_t v = side * side; v < graph.vertices; v += 3) join(v, v + 1);
  return graph;
}

Graph in_cells(Graph graph) {
  store_in_cells(graph);
  return graph;
}

void check_same_answers(const TestGraph& sample, const Graph& original, const Graph& graph) {
  CHECK(fingerprint(graph) == fingerprint(original));
  CHECK(fingerprint(graph.reversed()) == fingerprint(original.reversed()));
  CHECK(graph.connected_vertex_count() == original.connected_vertex_count());
  CHECK(whole(graph, graph.out_degrees()) == whole(original, original.out_degrees()));
  CHECK(whole(graph, components(graph).label) == whole(original, components(original).label));

  const std::uint64_t source = sample.edges.empty() ? 0 : sample.edges.front().source;
  CHECK(id_of(graph, vertex(graph, source)) == std::to_string(source));
  const ShortestPathTree tree = sssp(graph, vertex(graph, source));
  const Neighbours out = neighbours_of(sample);
  const std::vector<double> expected = dijkstra(out, {source}, true);
  CHECK(first_difference(whole(graph, tree.distance), expected, 0) == -1);
  CHECK(bad_parents(out, expected, whole(graph, tree.parent), source, true) == 0);
}

/// Of this rank's arcs, those whose target is on this rank too, and within 512 places.
double share_of_near_arcs(const Graph& graph) {
  const detail::LocalCsr& csr = graph.storage().out;
  const std::vector<std::uint64_t> offsets = detail::to_host(csr.offsets);
  const std::vector<std::uint32_t> columns = detail::to_host(csr.columns);
  double near = 0;
  for (std::size_t row = 0; row + 1 < offsets.size(); ++row) {
    const auto own = static_cast<std::int64_t>(graph.storage().indexing().first_own_column + row);
    for (auto arc = offsets[row]; arc < offsets[row + 1]; ++arc)
      near += std::abs(columns[arc] - own) <= 512;
  }
  return near / static_cast<double>(csr.arcs);
}

}  // namespace

TEST_CASE("a graph in cells gives the same answers") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    check_same_answers(sample, graph, in_cells(graph));
  });
}

TEST_CASE("cells put neighbours together, and share the vertices evenly") {
  const TestGraph sample = lattice(true, GENERATE(false, true));
  const Graph original = build(world(), sample);
  const Graph graph = in_cells(original);
  check_same_answers(sample, original, graph);
  CHECK(share_of_near_arcs(original) < 0.1);
  CHECK(share_of_near_arcs(graph) > 0.7);
  CHECK(graph.storage().indexing().owned < 1.2 * sample.vertices / world().size());
  CHECK(contains(message_of([&] { whole(graph, original.out_degrees()); }), "another graph"));
}

TEST_CASE("cells pay only for many searches of a mesh whose ids are in no useful order") {
  const Graph mesh = build(world(), lattice(true, false));
  CHECK(cells_pay(mesh, 1e6) == detail::cpu_backend);
  CHECK(!cells_pay(mesh, 1));
  CHECK(!cells_pay(in_cells(mesh), 1e6));
  CHECK(!cells_pay(build(world(), lattice(false, false)), 1e6));

  std::mt19937_64 random(9);
  TestGraph expander{"", side * side, false};
  for (std::uint64_t i = 0; i < 2 * expander.vertices; ++i) {
    expander.edges.push_back({random() % expander.vertices, random() % expander.vertices});
  }
  CHECK(!cells_pay(build(world(), expander), 1e6));
}

TEST_CASE("replicas in cells add up to the same betweenness") {
  const Graph graph = build(world(), lattice(true, false));
  const std::vector<GlobalVertex> sources(1, vertex(graph, 5));
  BetweennessSums plain(graph, 1);
  BetweennessSums replicated(graph, 1'000'000);
  plain.add_sources(sources);
  replicated.add_sources(sources);
  CHECK(first_difference(whole(graph, replicated.sums()), whole(graph, plain.sums()), 1e-6) == -1);
}
