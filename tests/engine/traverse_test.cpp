#include "brink/engine/traverse.hpp"

#include "brink/engine/vertex_loops.hpp"
#include "brink/graph/generators.hpp"
#include "brink/profile/profiler.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Three words, so that threads must lock to combine it.
struct Arrivals {
  std::uint64_t count;
  std::uint64_t id_sum;
  double heaviest;
};

struct AddArrivals {
  KOKKOS_FUNCTION static Arrivals identity() { return {0, 0, -1}; }
  KOKKOS_FUNCTION Arrivals operator()(const Arrivals& a, const Arrivals& b) const {
    return {a.count + b.count, a.id_sum + b.id_sum, detail::max(a.heaviest, b.heaviest)};
  }
};

/// Counts walks over edges lighter than 6. Its sums show any message that is lost, repeated, or
/// made from state of the same step; `calls` shows a second `receive`.
struct CountWalks {
  using Message = Arrivals;
  using Combine = AddArrivals;
  VertexArray<std::uint64_t> walks;
  VertexArray<double> digest;
  VertexArray<std::uint64_t> calls;
  Numbering numbering;

  KOKKOS_FUNCTION void start(Vertex v) const { walks[v] = 1; }
  KOKKOS_FUNCTION Message send(Vertex u) const { return {walks[u], numbering.number(u), 0}; }
  KOKKOS_FUNCTION bool follows(const Message&, Edge edge) const { return edge.weight < 6; }
  KOKKOS_FUNCTION Message along(const Message& m, Edge edge) const {
    return {m.count, m.id_sum, edge.weight};
  }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return numbering.number(v) % 11 != 5; }
  KOKKOS_FUNCTION bool receive(Vertex v, const Message& m, Step step) const {
    walks[v] = m.count;
    digest[v] += static_cast<double>(step.number * m.id_sum) + m.heaviest;
    ++calls[v];
    return numbering.number(v) % 7 != 3;
  }
};

/// A search over edges lighter than 6 that notes the weight it came by.
struct LightSearch {
  using Message = double;
  static constexpr bool visit_once = true;
  VertexArray<double> depth;
  VertexArray<double> weight;

  KOKKOS_FUNCTION void start(Vertex v) const { depth[v] = weight[v] = 0; }
  KOKKOS_FUNCTION Message send(Vertex u) const { return depth[u] + 1; }
  KOKKOS_FUNCTION bool follows(Message, Edge edge) const { return edge.weight < 6; }
  KOKKOS_FUNCTION Message along(Message m, Edge edge) const { return m + edge.weight / 8; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    depth[v] = static_cast<std::int64_t>(m);
    weight[v] = (m - depth[v]) * 8;
    return true;
  }
  KOKKOS_FUNCTION void unreached(Vertex v) const { depth[v] = infinity; }
};

/// Bellman-Ford, with a message that threads combine by swapping.
template <class Real>
struct Relax {
  using Message = Real;
  using Combine = Min;
  VertexArray<double> distance;

  KOKKOS_FUNCTION void start(Vertex v) const { distance[v] = 0; }
  KOKKOS_FUNCTION Message send(Vertex u) const { return distance[u]; }
  KOKKOS_FUNCTION Message along(Message m, Edge) const { return m + 1; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    if (m >= distance[v]) return false;
    distance[v] = m;
    return true;
  }
};

struct CountArcs {
  using Message = std::uint64_t;
  using Combine = Sum;
  VertexArray<std::uint64_t> count;

  KOKKOS_FUNCTION Message send(Vertex) const { return 1; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    count[v] = m;
    return false;
  }
};

std::uint64_t arcs_pushed(const Graph& graph) {
  const auto count = graph.vertex_array<std::uint64_t>("count", 0);
  traverse(graph, VertexSet::all(graph), CountArcs{count}, {.direction = Direction::push});
  return reduce_vertices<Sum, std::uint64_t>(graph, KOKKOS_LAMBDA(Vertex v) { return count[v]; });
}

/// The first `arcs` of a complete graph on 4,097 vertices.
Graph dense_graph(std::uint64_t arcs) {
  const auto sources = detail::allocate<std::uint64_t>("sources", arcs);
  const auto targets = detail::allocate<std::uint64_t>("targets", arcs);
  detail::for_each_index(
      "ends", arcs, KOKKOS_LAMBDA(std::uint64_t i) {
        sources[i] = i / 4097;
        targets[i] = i % 4097;
      });
  return graph_from_edges(world(), {.sources = sources, .targets = targets, .vertices = 4097});
}

std::uint64_t count_at(const Graph& graph, const VertexSet& set, const VertexArray<double>& depth,
                       double wanted) {
  return reduce_vertices<Sum, std::uint64_t>(
      graph, set, KOKKOS_LAMBDA(Vertex v) { return depth[v] == wanted ? 1 : 0; });
}

VertexSet nearer_than(const Graph& graph, const VertexArray<double>& depth, double limit) {
  return filter_vertices(graph, KOKKOS_LAMBDA(Vertex v) { return depth[v] < limit; });
}

TestGraph without_heavy_edges(TestGraph graph) {
  std::erase_if(graph.edges, [](const TestEdge& edge) { return edge.weight >= 6; });
  return graph;
}

}  // namespace

TEST_CASE("steps are synchronous, and each vertex receives once with all its messages") {
  constexpr std::uint64_t steps = 4;
  for_each_graph([&](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(without_heavy_edges(sample));
    std::vector<std::uint64_t> walks(sample.vertices);
    std::vector<std::uint64_t> calls(sample.vertices);
    std::vector<double> digest(sample.vertices);
    std::vector<std::uint64_t> frontier{0};
    walks[0] = 1;
    for (std::uint64_t step = 1; step <= steps; ++step) {
      std::map<std::uint64_t, Arrivals> combined;
      for (const std::uint64_t u : frontier) {
        for (const auto& [v, weight] : out[u]) {
          if (v % 11 != 5) combined[v] = AddArrivals{}(combined[v], {walks[u], u, weight});
        }
      }
      frontier.clear();
      for (const auto& [v, m] : combined) {
        walks[v] = m.count;
        digest[v] += static_cast<double>(step * m.id_sum) + m.heaviest;
        ++calls[v];
        if (v % 7 != 3) frontier.push_back(v);
      }
    }
    for_each_direction([&](TraverseOptions options) {
      const CountWalks kernel{graph.vertex_array<std::uint64_t>("walks", 0),
                              graph.vertex_array("digest", 0.0),
                              graph.vertex_array<std::uint64_t>("calls", 0), graph.numbering()};
      options.max_steps = steps;
      traverse(graph, vertex(graph, 0), kernel, options);
      CHECK(whole(graph, kernel.walks) == walks);
      CHECK(whole(graph, kernel.calls) == calls);
      CHECK(first_difference(whole(graph, kernel.digest), digest, 0) == -1);
    });
  });
}

TEST_CASE("a visit-once kernel can send, filter and use weights, along or against the arcs") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const bool reversed = sample.name == "sparse" || sample.name == "dense";
    const Neighbours out = neighbours_of(without_heavy_edges(sample), reversed);
    const std::vector<double> expected = hops(out, 0);
    for_each_direction([&](const TraverseOptions& options) {
      const LightSearch kernel{graph.vertex_array<double>("depth"),
                               graph.vertex_array("weight", 0.0)};
      traverse(reversed ? graph.reversed() : graph, vertex(graph, 0), kernel, options);
      CHECK(first_difference(whole(graph, kernel.depth), expected, 0) == -1);

      const std::vector<double> weights = whole(graph, kernel.weight);
      std::vector<bool> explained(sample.vertices);
      for (std::uint64_t u = 0; u < sample.vertices; ++u) {
        if (u == 0 || expected[u] == far_away) explained[u] = true;
        for (const auto& [v, weight] : out[u]) {
          if (expected[u] + 1 == expected[v] && std::abs(weights[v] - weight) < 1e-9)
            explained[v] = true;
        }
      }
      CHECK(std::count(explained.begin(), explained.end(), false) == 0);
    });
  });
}

TEST_CASE("a hook sees each frontier, can keep it, and can stop the traversal") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    std::vector<double> expected = hops(neighbours_of(sample), 0);
    std::ranges::replace_if(expected, [](double depth) { return depth > 3; }, far_away);
    const Relax<float> kernel{graph.vertex_array("distance", infinity)};
    std::vector<VertexSet> kept;
    const auto keep = [&](const Progress& progress) {
      CHECK(progress.steps() == kept.size());
      CHECK(progress.frontier_size() ==
            static_cast<std::uint64_t>(std::ranges::count(expected, kept.size())));
      kept.push_back(progress.frontier());
      return progress.steps() < 3 || !graph.comm().is_root();
    };
    traverse(graph, vertex(graph, 0), kernel, {.before_step = keep});
    CHECK(first_difference(whole(graph, kernel.distance), expected, 0) == -1);
    for (std::size_t level = 0; level < kept.size(); ++level) {
      const auto size = static_cast<std::uint64_t>(std::ranges::count(expected, level));
      CHECK(count_at(graph, kept[level], kernel.distance, level) == size);
      CHECK(count_at(graph, nearer_than(graph, kernel.distance, 2), kernel.distance, level) ==
            (level < 2 ? size : 0));
    }

    const Relax<double> replay{graph.vertex_array("distance", infinity)};
    traverse(graph, kept.back(), replay);
    std::vector<std::uint64_t> last;
    for (std::uint64_t v = 0; v < sample.vertices; ++v) {
      if (expected[v] + 1 == static_cast<double>(kept.size())) last.push_back(v);
    }
    CHECK(first_difference(whole(graph, replay.distance),
                           dijkstra(neighbours_of(sample), last, false), 0) == -1);
  });
}

TEST_CASE("graphs on two sub-communicators, and a traversal inside another, keep apart") {
  const int half = world().rank() % 2;
  const Comm part = world().split(half);
  const TestGraph outer = sample_graphs()[5];
  const TestGraph inner = sample_graphs()[half];
  const Graph outer_graph = build(world(), outer);
  const Graph inner_graph = build(part, inner);
  const auto search = [](const TestGraph& sample, const Graph& graph,
                         const TraverseOptions& options) {
    const Relax<double> kernel{graph.vertex_array("distance", infinity)};
    traverse(graph, vertex(graph, 1), kernel, options);
    CHECK(first_difference(whole(graph, kernel.distance), hops(neighbours_of(sample), 1), 0) == -1);
  };
  search(outer, outer_graph, {.before_step = [&](const Progress& progress) {
           if (progress.steps() % 9 == 2) search(inner, inner_graph, {});
           if (progress.steps() == 4) search(outer, outer_graph, {});
           return true;
         }});
}

TEST_CASE("a large search changes direction, and finds what a reference does") {
  // Large enough that a GPU pulls too. A host's memory is sure to suit a GPU-aware MPI.
  const Comm alone = world().split(world().rank());
  const Generator generator{"kronecker", 15, 3};
  TestGraph sample{"kronecker", 1 << 15, false};
  for (const detail::EdgeBlock& block : generate(alone, generator).edges) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      sample.edges.push_back({block.source(i), block.target(i)});
    }
  }
  const bool gpu_aware = Kokkos::SpaceAccessibility<Kokkos::HostSpace, MemorySpace>::accessible;
  const Graph graph = build(world(), sample, {{}, gpu_aware});
  const std::uint64_t source = sample.edges.front().source;
  const LightSearch kernel{graph.vertex_array<double>("depth"), graph.vertex_array("weight", 0.0)};
  Profiler profiler(world(), {});
  traverse(graph, vertex(graph, source), kernel);
  std::string profile = profiler.finish({}).json;
  world().broadcast(profile);
  CHECK(contains(profile, R"("direction": "push")"));
  CHECK(contains(profile, R"("direction": "pull")"));
  CHECK(first_difference(whole(graph, kernel.depth), hops(neighbours_of(sample), source), 0) == -1);
}

TEST_CASE("a push takes every arc, also of more than a float can count") {
  constexpr std::uint64_t arcs = (1 << 24) + 1;
  if (world().size() == 1) CHECK(arcs_pushed(dense_graph(arcs)) == arcs);
}
