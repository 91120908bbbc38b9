// Kernels that run ahead. On a device, on a grid of several columns, or with a forced direction,
// the same kernels take steps.

#include <numeric>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Shortest paths over edges lighter than `limit` that avoid some vertices. It counts how often a
/// distance falls.
struct Detour {
  using Message = double;
  using Combine = Min;
  static constexpr bool monotone = true;
  static constexpr bool runs_ahead = true;
  VertexArray<double> distance;
  VertexArray<std::uint64_t> falls;
  Numbering numbering;
  double limit;
  std::uint64_t avoided_multiples;
  double delta;

  KOKKOS_FUNCTION void start(Vertex v) const { distance[v] = 0; }
  KOKKOS_FUNCTION Message send(Vertex u) const { return distance[u]; }
  KOKKOS_FUNCTION bool follows(Message, Edge edge) const { return edge.weight < limit; }
  KOKKOS_FUNCTION Message along(Message m, Edge edge) const { return m + edge.weight; }
  KOKKOS_FUNCTION bool wants(Vertex v) const {
    return numbering.number(v) % avoided_multiples != 0;
  }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    if (m >= distance[v]) return false;
    distance[v] = m;
    ++falls[v];
    return true;
  }
  KOKKOS_FUNCTION double priority(Vertex v) const { return distance[v] / delta; }
};

Detour detour(const Graph& graph, double limit, std::uint64_t avoided_multiples, double delta) {
  return {graph.vertex_array("distance", infinity),
          graph.vertex_array<std::uint64_t>("falls", 0),
          graph.numbering(),
          limit,
          avoided_multiples,
          delta};
}

/// Some are close together, and some differ in a high digit.
KOKKOS_INLINE_FUNCTION std::uint64_t tier_of(std::uint64_t number) {
  return (number * 5 % 3) + (number % 4 << number % 3 * 25);
}

/// Counts the paths on which the tiers rise. That needs every message exactly once, with its
/// sender's priority, and before any vertex of a higher one sends.
struct CountRisingPaths {
  using Message = std::uint64_t;
  using Combine = Sum;
  static constexpr bool runs_ahead = true;
  VertexArray<std::uint64_t> paths;
  Numbering numbering;

  KOKKOS_FUNCTION Message send(Vertex u) const { return paths[u]; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step step) const {
    if (step.priority < priority(v)) paths[v] += m + step.number;
    return false;
  }
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const { return tier_of(numbering.number(v)); }
};

}  // namespace

TEST_CASE("a monotone kernel that runs ahead agrees with Dijkstra") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    Neighbours out = neighbours_of(sample);
    for (auto& arcs : out) {
      std::erase_if(arcs, [](const auto& arc) { return arc.second >= 6 || arc.first % 17 == 0; });
    }
    const std::vector<std::uint64_t> sources{0, sample.vertices / 2};
    const std::vector<double> expected = dijkstra(out, sources, true);
    Traversal<Detour> traversal(graph);
    // The limit on a ring makes senders wait for room.
    for (const auto& [delta, in_ring] :
         {std::pair(1.0, 0U), std::pair(1e-9, 3U), std::pair(1e9, 40U)}) {
      const Detour kernel = detour(graph, 6, 17, delta);
      traversal.run({graph, vertices_numbered(graph, sources)}, kernel, {.pool_chunks = in_ring});
      CHECK(first_difference(whole(graph, kernel.distance), expected, 0) == -1);
    }
  });
}

TEST_CASE("running ahead keeps to the order of priorities, unless the kernel is monotone") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(sample);
    std::vector<std::uint64_t> order(sample.vertices);
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, tier_of);
    std::vector<std::uint64_t> expected(sample.vertices, 1);
    for (const std::uint64_t u : order) {
      for (const auto& [v, weight] : out[u])
        expected[v] += tier_of(u) < tier_of(v) ? expected[u] : 0;
    }
    for (const TraverseOptions& options : {TraverseOptions{}, TraverseOptions{.pool_chunks = 7},
                                           TraverseOptions{.direction = Direction::push}}) {
      const CountRisingPaths kernel{graph.vertex_array<std::uint64_t>("paths", 1),
                                    graph.numbering()};
      traverse(graph, VertexSet::all(graph), kernel, options);
      CHECK(whole(graph, kernel.paths) == expected);
    }
  });
}

TEST_CASE("the window narrows where one bucket would take quadratic work") {
  // A path of weight 0, and ever heavier arcs from the source to its vertices.
  constexpr std::uint64_t length = 6000;
  TestGraph sample{"zero path", length + 1, true};
  for (std::uint64_t v = 1; v <= length; ++v) {
    sample.edges.push_back({0, v, 1 + static_cast<double>(v) / length});
    if (v < length) sample.edges.push_back({v, v + 1, 0});
  }
  const Graph graph = build(world(), sample);
  for (const Direction direction : {Direction::automatic, Direction::push}) {
    const Detour kernel = detour(graph, infinity, length + 1, 100);
    traverse(graph, vertex(graph, 0), kernel, {.direction = direction});
    const std::vector<std::uint64_t> falls = whole(graph, kernel.falls);
    CHECK(whole(graph, kernel.distance).back() == 1 + 1.0 / length);
    CHECK(std::reduce(falls.begin(), falls.end()) < length * length / 10);
  }
}

TEST_CASE("ranks that would not all run ahead are told so") {
  if (world().size() == 1) return;
  const Graph graph = build(world(), sample_graphs().front());
  const TraverseOptions options{.direction =
                                    world().is_root() ? Direction::push : Direction::automatic};
  CHECK(contains(
      message_of([&] { traverse(graph, vertex(graph, 0), detour(graph, 6, 17, 1), options); }),
      "different options"));
}
