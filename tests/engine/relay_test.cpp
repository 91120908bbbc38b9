// Kernels whose messages a GPU relays. Elsewhere the same kernels run ahead or take steps.

#include "brink/engine/traverse.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Shortest paths over edges lighter than 6 that avoid every 17th vertex. A vertex's value is
/// `start + sign * distance`.
template <class Value, class Best>
struct RelayedDetour {
  using Message = Value;
  using Combine = Best;
  static constexpr bool monotone = true;
  static constexpr bool runs_ahead = true;
  static constexpr double sign = std::is_same_v<Best, Min> ? 1 : -1;
  VertexArray<Value> value;
  Numbering numbering;
  Value first;
  double delta;

  KOKKOS_FUNCTION void start(Vertex v) const { value[v] = first; }
  KOKKOS_FUNCTION Value send(Vertex u) const { return value[u]; }
  KOKKOS_FUNCTION Value relay(Vertex, Value m) const { return m; }
  KOKKOS_FUNCTION bool follows(Value, Edge edge) const { return edge.weight < 6; }
  KOKKOS_FUNCTION Value along(Value m, Edge edge) const { return m + sign * edge.weight; }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return numbering.number(v) % 17 != 0; }
  KOKKOS_FUNCTION bool receive(Vertex v, Value m, Step) const {
    if (Best::absorbs(value[v], m)) return false;
    value[v] = m;
    return true;
  }
  KOKKOS_FUNCTION double priority(Vertex v) const { return priority(value[v]); }
  KOKKOS_FUNCTION double priority(Value m) const { return sign * (m - first) / delta; }
};

/// The weights must be whole, so that no sum is rounded.
template <class Value, class Best>
void check_detours(const TestGraph& sample, const Graph& graph, Value first) {
  using K = RelayedDetour<Value, Best>;
  static_assert(detail::Relays<K>);
  Neighbours out = neighbours_of(sample);
  for (auto& arcs : out) {
    std::erase_if(arcs, [](const auto& arc) { return arc.second >= 6 || arc.first % 17 == 0; });
  }
  const std::vector<std::uint64_t> sources{0, sample.vertices / 2};
  std::vector<Value> expected;
  for (const double distance : dijkstra(out, sources, true)) {
    expected.push_back(distance == far_away ? identity_of<Best, Value>()
                                            : static_cast<Value>(first + K::sign * distance));
  }
  Traversal<K> traversal(graph);
  for (const double delta : {0.5, 1e9}) {
    const K kernel{graph.vertex_array("value", identity_of<Best, Value>()), graph.numbering(),
                   first, delta};
    traversal.run({graph, vertices_numbered(graph, sources)}, kernel);
    CHECK(whole(graph, kernel.value) == expected);
  }
}

/// A GPU has its own atomic update for each of these, and for reals of each sign.
void check_detours(const TestGraph& sample, const Graph& graph) {
  check_detours<double, Min>(sample, graph, -7);
  check_detours<std::int32_t, Max>(sample, graph, 7);
}

}  // namespace

TEST_CASE("a kernel that relays agrees with Dijkstra") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    if (!sample.directed) check_detours(sample, graph);
  });
}

TEST_CASE("a relay loses nothing when a frontier outgrows its queues") {
  std::mt19937_64 random(5);
  TestGraph sample{"", 20000, true};
  for (std::uint64_t i = 0; i < 8 * sample.vertices; ++i) {
    sample.edges.push_back(
        {i % sample.vertices, random() % sample.vertices, static_cast<double>(random() % 7)});
  }
  check_detours(sample, build(world(), sample));
}
