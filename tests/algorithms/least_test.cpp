#include "brink/algorithms/least.hpp"

#include "brink/algorithms/sssp.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Round 0 takes parents that are strictly closer. Each later round takes parents at the same
/// distance that were settled before it.
std::vector<VertexNumber> least_parents_by_rounds(const Neighbours& out,
                                                  const std::vector<std::uint64_t>& sources,
                                                  bool use_weights) {
  const std::vector<double> distance = dijkstra(out, sources, use_weights);
  std::vector<VertexNumber> parent(out.size(), no_vertex_number);
  for (const std::uint64_t source : sources) parent[source] = source;
  for (unsigned round = 0;; ++round) {
    const std::vector<VertexNumber> before = parent;
    for (std::uint64_t u = 0; u < out.size(); ++u) {
      for (const auto& [v, weight] : out[u]) {
        if (distance[u] == far_away || before[v] != no_vertex_number) continue;
        if (distance[u] + (use_weights ? weight : 1) != distance[v]) continue;
        if (round == 0 ? distance[u] < distance[v] : before[u] != no_vertex_number) {
          parent[v] = std::min(parent[v], u);
        }
      }
    }
    if (round > 0 && parent == before) return parent;
  }
}

}  // namespace

TEST_CASE("the least parents and nearest sources are those of the reference on every grid") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(sample);
    const std::vector<std::uint64_t> sources{sample.vertices - 1, sample.vertices / 2, 0};
    const VertexSet roots(graph, vertices_numbered(graph, sources));
    const BfsTree tree(graph);
    bfs(graph, roots, tree);
    const VertexArray<VertexNumber> parents = least_parents(graph, tree.depth);
    CHECK((whole(graph, parents) == least_parents_by_rounds(out, sources, false)));
    CHECK((whole(graph, vertices_numbered(graph, parents)) == whole(graph, parents)));

    const ShortestPathTree paths(graph);
    sssp(graph, roots, paths);
    CHECK((whole(graph, least_parents(graph, roots, paths.distance)) ==
           least_parents_by_rounds(out, sources, true)));

    const std::vector<double> nearest = dijkstra(out, sources, false);
    std::vector<VertexNumber> expected(sample.vertices, no_vertex_number);
    for (const std::uint64_t source : sources) {
      const std::vector<double> depth = hops(out, source);
      for (std::uint64_t v = 0; v < sample.vertices; ++v) {
        if (depth[v] != far_away && depth[v] == nearest[v]) expected[v] = source;
      }
    }
    CHECK((whole(graph, least_nearest_sources(graph, roots)) == expected));
  });
}

TEST_CASE("weights of zero, or that are rounded away, make no cycle of parents") {
  for (const double slight : {0.0, 1.0}) {
    const Graph graph = build(
        world(), {"", 5, false, {{4, 3, 1e20}, {3, 2, slight}, {2, 1, slight}, {1, 0, slight}}});
    const GlobalVertex source = vertex(graph, 4);
    const auto parents = least_parents(graph, {graph, source}, sssp(graph, source).distance);
    CHECK(whole(graph, parents) == std::vector<VertexNumber>{1, 2, 3, 4, 4});
  }
}

TEST_CASE("each vertex learns the least vertex with its label") {
  const std::uint64_t vertices = 200;
  const Graph graph = build(world(), {"", vertices, true, {{0, 1}}});
  const Export exported(graph);
  std::mt19937_64 random(3);
  std::vector<VertexNumber> labels(vertices);
  for (VertexNumber& label : labels) label = random() % 40 * 5;
  std::vector<VertexNumber> own;
  std::vector<VertexNumber> expected;
  for (const VertexNumber number : exported.numbers()) {
    own.push_back(labels[number]);
    expected.push_back(std::ranges::find(labels, labels[number]) - labels.begin());
  }
  CHECK(exported.least_with_same_label(own) == expected);
}
