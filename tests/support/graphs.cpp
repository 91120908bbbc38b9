#include "support/graphs.hpp"

#include <cmath>

namespace brink::test {

std::vector<TestGraph> sample_graphs() {
  std::mt19937_64 random(2027);
  std::vector<TestGraph> graphs;
  for (const bool directed : {false, true}) {
    const auto add = [&](const char* name, std::uint64_t vertices, std::uint64_t edges, auto ends) {
      TestGraph& graph = graphs.emplace_back(TestGraph{name, vertices, directed});
      for (std::uint64_t i = 0; i < edges; ++i) {
        const auto [source, target] = ends(i);
        graph.edges.push_back(
            {source, target, static_cast<double>(random() % 8) / (directed ? 10 : 1)});
      }
    };
    const auto any_below = [&](std::uint64_t n) {
      return [&random, n](std::uint64_t) { return std::array{random() % n, random() % n}; };
    };
    const auto skewed = [&] { return (random() % 1500 >> random() % 9) * 7 % 1500; };
    add("sparse", 400, 450, any_below(400));
    add("dense", 70, 1500, any_below(70));
    add("hubs", 1500, 9000, [&](std::uint64_t) { return std::array{skewed(), skewed()}; });
    add("star", 9000, 8990, [](std::uint64_t i) { return std::array<std::uint64_t, 2>{0, i + 1}; });
    add("path", 70, 69, [](std::uint64_t i) { return std::array{i, i + 1}; });
    add("lattice", 256, 480, [](std::uint64_t i) {
      return i < 240 ? std::array{i, i + 16}
                     : std::array{i % 16 * 16 + (i - 240) / 16, i % 16 * 16 + (i - 240) / 16 + 1};
    });
    // Its frontiers have a long row only now and then.
    add("path with a hub", 140, 139, [](std::uint64_t i) {
      return std::array<std::uint64_t, 2>{i < 9 || i > 129 ? i : 9, i + 1};
    });
    add("islands", 300, 400, [&](std::uint64_t i) {
      return std::array{i % 50 * 6 + random() % 6, i % 50 * 6 + random() % 6};
    });
    add("one edge", 2, 1, [](std::uint64_t) { return std::array<std::uint64_t, 2>{0, 1}; });
    add("no edge", 1, 0, any_below(1));
  }
  return graphs;
}

Graph build(const Comm& comm, const TestGraph& graph, const BuildOptions& options) {
  std::vector<std::uint64_t> sources;
  std::vector<std::uint64_t> targets;
  std::vector<double> weights;
  for (std::size_t i = comm.rank(); i < graph.edges.size(); i += comm.size()) {
    sources.push_back(graph.edges[i].source);
    targets.push_back(graph.edges[i].target);
    weights.push_back(graph.edges[i].weight);
  }
  return graph_from_edges(
      comm,
      {detail::to_device<std::uint64_t>("sources", sources),
       detail::to_device<std::uint64_t>("targets", targets),
       detail::to_device<double>("weights", weights), graph.directed, graph.vertices},
      options);
}

std::vector<GridShape> grids_of(const Comm& comm) {
  std::vector<GridShape> shapes;
  for (int columns = 1; columns <= comm.size(); ++columns) {
    if (comm.size() % columns == 0) shapes.push_back({comm.size() / columns, columns});
  }
  return shapes;
}

std::int64_t first_difference(const std::vector<double>& got, const std::vector<double>& expected,
                              double tolerance) {
  if (got.size() != expected.size()) return 0;
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (got[i] != expected[i] && !(std::abs(got[i] - expected[i]) <= tolerance))
      return static_cast<std::int64_t>(i);
  }
  return -1;
}

}  // namespace brink::test
