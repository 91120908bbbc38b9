#include "brink/algorithms/bfs.hpp"
#include "brink/algorithms/closeness.hpp"
#include "brink/algorithms/nearest.hpp"
#include "brink/algorithms/sssp.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

TEST_CASE("bfs gives the reference depths and valid parents") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(sample);
    const BfsTree tree(graph);
    for (const std::uint64_t source : {std::uint64_t{0}, sample.vertices - 1}) {
      const std::vector<double> expected = hops(out, source);
      for_each_direction([&](const TraverseOptions& options) {
        bfs(graph, {graph, vertex(graph, source)}, tree, options);
        CHECK(first_difference(as_distances(whole(graph, tree.depth)), expected, 0) == -1);
        CHECK(bad_parents(out, expected, whole(graph, tree.parent), source, false) == 0);
      });
      const std::uint64_t target = sample.vertices / 2;
      const std::size_t length = path_to(graph, tree.parent, vertex(graph, target)).size();
      CHECK(length == (expected[target] == far_away ? 0 : expected[target] + 1));
    }
  });
}

TEST_CASE("bfs is exact where a long path leads to a wide part, and on from there") {
  constexpr std::uint64_t path = 100;
  constexpr std::uint64_t wide = 20000;
  std::mt19937_64 random(3);
  TestGraph sample{"", 2 * path + wide, GENERATE(false, true)};
  for (std::uint64_t v = 0; v + 1 < sample.vertices; ++v) {
    sample.edges.push_back({v, v + 1});
    for (int i = 0; i < 4 && v >= path && v < path + wide; ++i)
      sample.edges.push_back({v, path + random() % wide});
  }
  const Graph graph = build(world(), sample);
  const Neighbours out = neighbours_of(sample);
  const std::vector<double> expected = hops(out, 0);
  const BfsTree tree = bfs(graph, vertex(graph, 0));
  CHECK(first_difference(as_distances(whole(graph, tree.depth)), expected, 0) == -1);
  CHECK(bad_parents(out, expected, whole(graph, tree.parent), 0, false) == 0);
}

TEST_CASE("sssp agrees with Dijkstra for any bucket width, with weights of zero") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(sample);
    const std::vector<double> expected = dijkstra(out, {0}, true);
    const ShortestPathTree tree(graph);
    const std::optional<double> deltas[] = {{}, 1e-300, 0.7, 1e9};
    // Each width meets each direction, and half of them the small pool.
    unsigned first = 0;
    for_each_direction([&](const TraverseOptions& options) {
      first = 1 - first;
      for (const auto& delta : {deltas[first], deltas[first + 2]}) {
        sssp(graph, {graph, vertex(graph, 0)}, tree, delta, options);
        CHECK(first_difference(whole(graph, tree.distance), expected, 0) == -1);
        CHECK(bad_parents(out, expected, whole(graph, tree.parent), 0, true) == 0);
      }
      shortest_distances(graph, {graph, vertex(graph, 0)}, tree.distance, deltas[first], options);
      CHECK(first_difference(whole(graph, tree.distance), expected, 0) == -1);
    });
  });
}

TEST_CASE("sssp is exact past 2^32, and refuses a negative weight") {
  const Graph graph = build(
      world(), {"", 3, true, {{0, 1, 4294967297.0}, {1, 2, 4294967299.0}, {0, 2, 8589934597.0}}});
  CHECK(value_at(graph, sssp(graph, vertex(graph, 0)).distance, "2") == 8589934596.0);
  const Graph negative = build(world(), {"", 2, true, {{0, 1, -1}}});
  CHECK(contains(message_of([&] { sssp(negative, vertex(negative, 0)); }), "negative"));
}

TEST_CASE("distances that outgrow 32 bits among light weights are exact") {
  for (const double heavy : {4294967093.0, 4294967094.0, 4294967095.0, 1e15}) {
    TestGraph path{"", 202, true};
    for (std::uint64_t v = 1; v < path.vertices; ++v) {
      path.edges.push_back({v - 1, v, v == 200 ? heavy : 1});
    }
    const Graph graph = build(world(), path);
    const auto distance = graph.vertex_array<double>("distance");
    shortest_distances(graph, {graph, vertex(graph, 0)}, distance);
    CHECK(whole(graph, distance) == dijkstra(neighbours_of(path), {0}, true));
  }
}

TEST_CASE("each vertex finds a nearest source") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(sample);
    const std::vector<std::uint64_t> sources{0, sample.vertices / 2, sample.vertices - 1, 0};
    const std::vector<double> expected = dijkstra(out, sources, false);
    std::map<std::uint64_t, std::vector<double>> from;
    for (const std::uint64_t source : sources) from[source] = hops(out, source);
    for_each_direction([&](const TraverseOptions& options) {
      const NearestSources found =
          nearest_sources(graph, {graph, vertices_numbered(graph, sources)}, options);
      CHECK(first_difference(as_distances(whole(graph, found.depth)), expected, 0) == -1);
      std::vector<double> claimed;
      for (const VertexNumber source : whole(graph, found.source)) {
        claimed.push_back(source == no_vertex_number ? far_away : from.at(source)[claimed.size()]);
      }
      CHECK(first_difference(claimed, expected, 0) == -1);
    });
  });
}

TEST_CASE("closeness from sweeps agrees with single searches") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(sample);
    const Neighbours in = neighbours_of(sample, true);
    std::vector<VertexNumber> sources(sample.vertices > 1000 ? 5 : 520);
    for (std::size_t i = 0; i < sources.size(); ++i) sources[i] = i * 13 % sample.vertices;
    const std::vector<Closeness> results = closeness(graph, vertices_numbered(graph, sources));

    std::vector<double> got;
    std::vector<double> expected;
    for (std::size_t i = 0; i < sources.size(); i += sources.size() > 5 ? 37 : 1) {
      double others = 0;
      double total = 0;
      double harmonic = 0;
      double eccentricity = 0;
      for (const double distance : hops(in, sources[i])) {
        if (distance == 0 || distance == far_away) continue;
        ++others;
        total += distance;
        harmonic += 1 / distance;
      }
      for (const double distance : hops(out, sources[i])) {
        if (distance != far_away) eccentricity = std::max(eccentricity, distance);
      }
      expected.insert(expected.end(),
                      {others == 0 ? 0 : others * others / total / (sample.vertices - 1.0),
                       harmonic, eccentricity});
      got.insert(got.end(), {results[i].closeness, results[i].harmonic,
                             static_cast<double>(results[i].eccentricity)});
    }
    CHECK(first_difference(got, expected, 1e-8) == -1);
  });
}
