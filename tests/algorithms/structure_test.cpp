#include <cmath>
#include <numeric>
#include <set>

#include "algorithms/afforest.hpp"
#include "algorithms/random_order.hpp"
#include "brink/algorithms/betweenness.hpp"
#include "brink/algorithms/choose.hpp"
#include "brink/algorithms/components.hpp"
#include "brink/algorithms/fingerprint.hpp"
#include "brink/algorithms/kcore.hpp"
#include "brink/algorithms/pagerank.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

std::vector<std::uint64_t> peeled_cores(const TestGraph& graph) {
  std::vector<std::vector<std::uint64_t>> adjacent(graph.vertices);
  const Neighbours out = neighbours_of(graph);
  for (std::uint64_t u = 0; u < graph.vertices; ++u) {
    for (const auto& [v, weight] : out[u]) {
      if (u != v) adjacent[u].push_back(v);
      if (u != v && graph.directed) adjacent[v].push_back(u);
    }
  }
  std::vector<std::uint64_t> degree(graph.vertices);
  std::set<std::pair<std::uint64_t, std::uint64_t>> left;
  for (std::uint64_t v = 0; v < graph.vertices; ++v)
    left.emplace(degree[v] = adjacent[v].size(), v);
  std::vector<std::uint64_t> core(graph.vertices);
  for (std::uint64_t k = 0; !left.empty();) {
    const auto [lowest, u] = left.extract(left.begin()).value();
    core[u] = k = std::max(k, lowest);
    for (const std::uint64_t v : adjacent[u]) {
      if (left.erase({degree[v], v}) != 0) left.emplace(--degree[v], v);
    }
  }
  return core;
}

std::vector<double> power_iteration(const Neighbours& out, const std::vector<double>& restart) {
  std::vector<double> score = restart;
  for (int iteration = 0; iteration < 150; ++iteration) {
    std::vector<double> next(out.size());
    for (std::size_t u = 0; u < out.size(); ++u) {
      for (const auto& [v, weight] : out[u])
        next[v] += 0.85 * score[u] / static_cast<double>(out[u].size());
    }
    const double lost = 1 - std::reduce(next.begin(), next.end());
    for (std::size_t v = 0; v < out.size(); ++v) score[v] = next[v] + lost * restart[v];
  }
  return score;
}

std::vector<double> dependencies(const Neighbours& out, std::uint64_t source) {
  const std::vector<double> depth = hops(out, source);
  std::vector<std::uint64_t> order(out.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::uint64_t v) { return depth[v] == far_away; });
  std::ranges::sort(order, {}, [&](std::uint64_t v) { return depth[v]; });
  std::vector<double> paths(out.size());
  std::vector<double> share(out.size());
  paths[source] = 1;
  for (const std::uint64_t u : order) {
    for (const auto& [v, weight] : out[u]) paths[v] += depth[v] == depth[u] + 1 ? paths[u] : 0;
  }
  for (auto u = order.rbegin(); *u != source; ++u) {
    for (const auto& [v, weight] : out[*u]) {
      if (depth[v] == depth[*u] + 1) share[*u] += paths[*u] / paths[v] * (1 + share[v]);
    }
  }
  return share;
}

}  // namespace

TEST_CASE("component labels are members, and they and all choices are the same on one rank") {
  const Comm alone = world().split(world().rank());
  for_each_graph([&](TestGraph sample, const Graph& graph) {
    const Graph serial = build(alone, sample);
    const Components found = components(graph);
    const std::vector<VertexNumber> labels = whole(graph, found.label);
    CHECK(labels == whole(serial, components(serial).label));
    if (const auto hooked = detail::afforest(graph, 1))
      CHECK(whole(graph, hooked->label) == labels);
    CHECK(fingerprint(graph) == fingerprint(serial));
    CHECK(id_of(graph, highest_degree_vertex(graph)) ==
          id_of(serial, highest_degree_vertex(serial)));
    CHECK(ids_of(graph, random_vertices(graph, 9, 2).vertices) ==
          ids_of(serial, random_vertices(serial, 9, 2).vertices));

    sample.directed = false;
    const Neighbours out = neighbours_of(sample);
    const std::set<VertexNumber> distinct(labels.begin(), labels.end());
    std::vector<VertexNumber> expected(sample.vertices, no_vertex_number);
    for (const VertexNumber label : distinct) {
      const std::vector<double> depth = hops(out, label);
      for (std::size_t v = 0; v < depth.size(); ++v) {
        if (depth[v] != far_away) expected[v] = label;
      }
    }
    CHECK(labels == expected);
    CHECK(found.count == distinct.size());
  });
}

TEST_CASE("ranks that join sets at the same time lose no union") {
  // In a path, one lost union splits the component. The ids put neighbours on different ranks.
  TestGraph path{"", 257, false};
  for (std::uint64_t i = 1; i < path.vertices; ++i) {
    path.edges.push_back({(i - 1) * 101 % path.vertices, i * 101 % path.vertices});
  }
  const Graph graph = build(world(), path);
  for (int run = 0; run < 200; ++run) REQUIRE(components(graph).count == 1);
}

TEST_CASE("a label is the same on every grid where components outnumber the sample") {
  std::mt19937_64 random(GENERATE(1, 2, 3));
  TestGraph sample{"", 6000, GENERATE(false, true)};
  // Near the size at which a giant component forms, and first neighbours often miss it.
  const std::size_t edges = GENERATE(4000, 9000);
  while (sample.edges.size() < edges) sample.edges.push_back({random() % 6000, random() % 6000});
  std::vector<VertexNumber> expected(sample.vertices);
  std::iota(expected.begin(), expected.end(), 0);
  const detail::RandomOrder order(sample.vertices);
  for (bool changed = true; std::exchange(changed, false);) {
    for (const auto& [u, v, weight] : sample.edges) {
      changed |= expected[u] != expected[v];
      expected[u] = expected[v] = std::ranges::min(
          expected[u], expected[v], {}, [&](VertexNumber n) { return order.place_of(n); });
    }
  }
  for (const GridShape shape : grids_of(world())) {
    const Graph graph = build(world(), sample, {shape, {}});
    CHECK(whole(graph, components(graph).label) == expected);
    if (const auto hooked = detail::afforest(graph, 1))
      CHECK(whole(graph, hooked->label) == expected);
  }
}

TEST_CASE("core numbers agree with peeling one vertex at a time") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    CHECK(whole(graph, core_numbers(graph)) == peeled_cores(sample));
  });
}

TEST_CASE("PageRank agrees with plain power iteration, within its tolerance") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const bool seeded = sample.vertices % 100 == 0;
    std::vector<double> restart(sample.vertices,
                                seeded ? 0 : 1.0 / static_cast<double>(sample.vertices));
    PageRankOptions options{.tolerance = sample.vertices % 3 == 0 ? 1e-4 : 1e-9};
    if (seeded) {
      restart[0] = restart[7] = 0.5;
      options.seeds = {vertex(graph, 0), vertex(graph, 7), vertex(graph, 7)};
    }
    CHECK(first_difference(whole(graph, pagerank(graph, options).score),
                           power_iteration(neighbours_of(sample), restart),
                           10 * options.tolerance) == -1);
  });
}

TEST_CASE("betweenness adds up each source's dependencies") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    BetweennessSums total(graph);
    std::vector<double> expected(sample.vertices);
    for (const std::uint64_t source :
         {std::uint64_t{0}, sample.vertices / 3, sample.vertices - 1}) {
      total.add_source(vertex(graph, source));
      std::ranges::transform(expected, dependencies(neighbours_of(sample), source),
                             expected.begin(), std::plus());
    }
    CHECK(first_difference(whole(graph, total.sums()), expected, 1e-8) == -1);
  });
  const Graph path = build(world(), {"", 4, false, {{0, 1}, {1, 2}, {2, 3}}});
  CHECK(first_difference(whole(path, betweenness(path)), {0, 2.0 / 3, 2.0 / 3, 0}, 1e-12) == -1);
}

TEST_CASE("ranks that take different sources add up the same betweenness") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    BetweennessSums total(graph, 1000);
    REQUIRE(std::cmp_equal(total.batch_size(), world().size()));
    std::vector<double> expected(sample.vertices);
    // A full batch and a short one, with the sums read after each.
    for (const std::size_t size : {total.batch_size(), std::size_t{1}}) {
      std::vector<VertexNumber> sources;
      while (sources.size() < size) {
        sources.push_back((size + 11 * sources.size()) % sample.vertices);
        std::ranges::transform(expected, dependencies(neighbours_of(sample), sources.back()),
                               expected.begin(), std::plus());
      }
      total.add_sources(vertices_numbered(graph, sources));
      CHECK(first_difference(whole(graph, total.sums()), expected, 1e-8) == -1);
    }
  });
}

TEST_CASE("betweenness survives more shortest paths than a double can count") {
  constexpr std::uint64_t width = 16;
  constexpr std::uint64_t layers = 280;  // 2^1120 paths.
  TestGraph layered{"", 1 + width * layers, true};
  std::vector<double> expected(layered.vertices);
  for (std::uint64_t v = 1; v < layered.vertices; ++v) {
    const std::uint64_t layer = (v - 1) / width;
    for (std::uint64_t i = 0; i < width; ++i)
      layered.edges.push_back({layer == 0 ? 0 : (layer - 1) * width + 1 + i, v});
    expected[v] = static_cast<double>(layers - 1 - layer);
  }
  const Graph graph = build(world(), layered);
  BetweennessSums total(graph);
  total.add_source(vertex(graph, 0));
  CHECK(first_difference(whole(graph, total.sums()), expected, 1e-8) == -1);
}
