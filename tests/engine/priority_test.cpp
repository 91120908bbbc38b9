// The order of buckets, for kernels that depend on it.

#include <numeric>
#include <set>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

constexpr std::uint64_t outside = ~std::uint64_t{0};

/// Prim's algorithm, in which priorities fall. A hook notes the step at which each vertex joins.
struct Prim {
  using Message = std::uint64_t;
  using Combine = Min;
  VertexArray<std::uint64_t> lightest;
  VertexArray<std::uint64_t> joined;

  KOKKOS_FUNCTION void start(Vertex v) const { lightest[v] = 0; }
  KOKKOS_FUNCTION Message send(Vertex) const { return 0; }
  KOKKOS_FUNCTION Message along(Message, Edge edge) const { return edge.weight; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message weight, Step) const {
    if (joined[v] != outside || weight >= lightest[v]) return false;
    lightest[v] = weight;
    return true;
  }
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const { return lightest[v]; }
};

void note_joined(const Graph& graph, const Prim& prim, const Progress& progress) {
  const std::uint64_t step = progress.steps();
  for_each_vertex(graph, progress.frontier(), KOKKOS_LAMBDA(Vertex v) { prim.joined[v] = step; });
}

KOKKOS_INLINE_FUNCTION std::uint64_t rank_of(std::uint64_t number) {
  // The highest priority of all must be reached too.
  return number % 13 == 12 ? outside : number * 7 % 5;
}

/// Visits each vertex once, and expands the waiting ones of the least `rank_of` first.
struct BestFirst {
  using Message = Sender;
  static constexpr bool visit_once = true;
  VertexArray<std::uint64_t> found_at;
  Numbering numbering;
  std::uint64_t steps_before = 0;

  KOKKOS_FUNCTION bool receive(Vertex v, Sender, Step step) const {
    found_at[v] = steps_before + step.number;
    return true;
  }
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const { return rank_of(numbering.number(v)); }
};

std::vector<std::uint64_t> best_first_steps(const Neighbours& out) {
  std::vector<std::uint64_t> found_at(out.size(), outside);
  std::map<std::uint64_t, std::vector<std::uint64_t>> waiting{{rank_of(0), {0}}};
  for (std::uint64_t step = 1; !waiting.empty(); ++step) {
    const auto bucket = waiting.extract(waiting.begin());
    for (const std::uint64_t u : bucket.mapped()) {
      for (const auto& [v, weight] : out[u]) {
        if (v == 0 || found_at[v] != outside) continue;
        found_at[v] = step;
        waiting[rank_of(v)].push_back(v);
      }
    }
  }
  return found_at;
}

/// Dijkstra's algorithm, which counts how often the engine asks for a vertex's priority.
struct CountedDijkstra {
  using Message = double;
  using Combine = Min;
  VertexArray<double> distance;
  VertexArray<std::uint64_t> asked;

  KOKKOS_FUNCTION void start(Vertex v) const { distance[v] = 0; }
  KOKKOS_FUNCTION Message send(Vertex u) const { return distance[u]; }
  KOKKOS_FUNCTION Message along(Message m, Edge edge) const { return m + edge.weight; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    if (m >= distance[v]) return false;
    distance[v] = m;
    return true;
  }
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const {
    ++asked[v];
    return distance[v];
  }
};

}  // namespace

TEST_CASE("a priority that falls is served first, so Prim's algorithm finds the least tree") {
  std::mt19937_64 random(11);
  TestGraph sample{"distinct weights", 60, false};
  for (std::uint64_t i = 0; i < 200; ++i) {
    const std::uint64_t u = i < 59 ? i + 1 : random() % 60;
    sample.edges.push_back(
        {u, random() % (i < 59 ? u : 60), static_cast<double>(1 + i * 77 % 200)});
  }
  // Kruskal's algorithm.
  std::vector<TestEdge> edges = sample.edges;
  std::ranges::sort(edges, {}, &TestEdge::weight);
  std::vector<std::uint64_t> tree(sample.vertices);
  std::iota(tree.begin(), tree.end(), 0);
  std::uint64_t least = 0;
  for (const auto& [u, v, weight] : edges) {
    if (tree[u] == tree[v]) continue;
    least += static_cast<std::uint64_t>(weight);
    std::ranges::replace(tree, +tree[u], +tree[v]);
  }

  for (const GridShape shape : grids_of(world())) {
    const Graph graph = build(world(), sample, {shape, {}});
    for_each_direction([&](TraverseOptions options) {
      const Prim prim{graph.vertex_array("lightest", outside),
                      graph.vertex_array("joined", outside)};
      options.before_step = [&](const Progress& progress) {
        CHECK(progress.frontier_size() == 1);
        note_joined(graph, prim, progress);
        return true;
      };
      CHECK(traverse(graph, vertex(graph, 0), prim, options) == sample.vertices);
      const std::vector<std::uint64_t> weights = whole(graph, prim.lightest);
      CHECK(std::reduce(weights.begin(), weights.end()) == least);
    });
  }
}

TEST_CASE("a visit-once kernel with priorities takes the same steps whole or one at a time") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    if (sample.name == "islands" || sample.name == "lattice") return;
    const std::vector<std::uint64_t> expected = best_first_steps(neighbours_of(sample));
    const auto fresh = [&] {
      return BestFirst{graph.vertex_array("found at", outside), graph.numbering()};
    };
    for (const Direction direction : {Direction::automatic, Direction::pull}) {
      const BestFirst kernel = fresh();
      traverse(graph, vertex(graph, 0), kernel, {.direction = direction});
      CHECK(whole(graph, kernel.found_at) == expected);
    }
    BestFirst stepped = fresh();
    Traversal<BestFirst> traversal(graph);
    VertexSet sources(graph, vertex(graph, 0));
    for (; traversal.run(sources, stepped, {.max_steps = 1}) != 0; ++stepped.steps_before) {
      sources = traversal.frontier();
    }
    CHECK(whole(graph, stepped.found_at) == expected);
  });
}

TEST_CASE("many priorities come in order, without a look at every waiting vertex for each") {
  // All vertices wait from the first step on, and later steps bring many of them forward.
  constexpr std::uint64_t count = 2000;
  std::mt19937_64 random(5);
  TestGraph sample{"star with shortcuts", count, true};
  for (std::uint64_t v = 1; v < count; ++v) {
    sample.edges.push_back({0, v, static_cast<double>(1 + random() % 1'000'000)});
    sample.edges.push_back({random() % count, v, static_cast<double>(1 + random() % 100'000)});
  }
  const std::vector<double> expected = dijkstra(neighbours_of(sample), {0}, true);
  const Graph graph = build(world(), sample);
  const CountedDijkstra kernel{graph.vertex_array("distance", infinity),
                               graph.vertex_array<std::uint64_t>("asked", 0)};
  CHECK(traverse(graph, vertex(graph, 0), kernel) ==
        std::set(expected.begin(), expected.end()).size());
  CHECK(whole(graph, kernel.distance) == expected);
  const std::vector<std::uint64_t> asked = whole(graph, kernel.asked);
  CHECK(std::reduce(asked.begin(), asked.end()) < count * count / 4);
}
