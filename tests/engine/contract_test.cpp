// Promises of docs/library.md that the built-in algorithms do not rely on.

#include <optional>
#include <stdexcept>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Counts the messages that each vertex receives, while its gate is open.
struct GatedVisit {
  using Message = Sender;
  static constexpr bool visit_once = true;
  VertexArray<std::uint32_t> visits;
  VertexArray<std::uint8_t> open;

  KOKKOS_FUNCTION bool wants(Vertex v) const { return open[v] != 0; }
  KOKKOS_FUNCTION bool receive(Vertex v, Sender, Step) const {
    ++visits[v];
    return true;
  }
};

/// Two fields that are compared together, so that a torn read could drop the best.
struct Label {
  std::uint32_t hops;
  std::uint32_t origin;
};

struct LeastLabel {
  KOKKOS_FUNCTION static Label identity() { return {~0U, ~0U}; }
  KOKKOS_FUNCTION static bool absorbs(Label held, Label message) {
    return held.hops != message.hops ? held.hops < message.hops : held.origin <= message.origin;
  }
  KOKKOS_FUNCTION Label operator()(Label a, Label b) const { return absorbs(a, b) ? a : b; }
};

struct GatedSpread {
  using Message = Label;
  using Combine = LeastLabel;
  static constexpr bool monotone = true;
  VertexArray<Label> label;
  VertexArray<std::uint8_t> open;
  Numbering numbering;

  KOKKOS_FUNCTION void start(Vertex v) const {
    label[v] = {0, static_cast<std::uint32_t>(numbering.number(v))};
  }
  KOKKOS_FUNCTION Message send(Vertex u) const { return {label[u].hops + 1, label[u].origin}; }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return open[v] != 0; }
  /// Nothing is better than one hop from vertex 0.
  KOKKOS_FUNCTION bool satisfied(Vertex, Message m) const { return m.hops == 1 && m.origin == 0; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    if (LeastLabel::absorbs(label[v], m)) return false;
    label[v] = m;
    return true;
  }
};

GatedVisit open_visit(const Graph& graph) {
  return {graph.vertex_array<std::uint32_t>("visits", 0),
          graph.vertex_array<std::uint8_t>("open", 1)};
}

void close_odd(const Graph& graph, const VertexArray<std::uint8_t>& open) {
  const Numbering numbering = graph.numbering();
  for_each_vertex(graph, KOKKOS_LAMBDA(Vertex v) { open[v] = numbering.number(v) % 2 == 0; });
}

/// Odd vertices want nothing in the first step.
TraverseOptions opening_after_one_step(const Graph& graph, const VertexArray<std::uint8_t>& open,
                                       TraverseOptions options) {
  close_odd(graph, open);
  options.before_step = [open](const Progress& progress) {
    if (progress.steps() == 1) open.fill(1);
    return true;
  };
  return options;
}

std::uint32_t visits_in_all(const Graph& graph, const VertexArray<std::uint32_t>& visits) {
  return reduce_vertices<Sum, std::uint32_t>(graph, KOKKOS_LAMBDA(Vertex v) { return visits[v]; });
}

const TestGraph path = sample_graphs()[4];

}  // namespace

TEST_CASE("a vertex that refused a message gets a later one, on any grid") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    if (sample.name != "dense" && sample.name != "hubs") return;
    Neighbours out = neighbours_of(sample);
    std::erase_if(out[0], [](const auto& arc) { return arc.first % 2 == 1; });
    const std::vector<double> expected = hops(out, 0);
    for_each_direction([&](const TraverseOptions& options) {
      const GatedVisit visit = open_visit(graph);
      traverse(graph, vertex(graph, 0), visit, opening_after_one_step(graph, visit.open, options));
      const GatedSpread spread{graph.vertex_array("label", LeastLabel::identity()), visit.open,
                               graph.numbering()};
      traverse(graph, vertex(graph, 0), spread, opening_after_one_step(graph, visit.open, options));

      const std::vector<std::uint32_t> visits = whole(graph, visit.visits);
      const std::vector<Label> labels = whole(graph, spread.label);
      std::size_t wrong = 0;
      for (std::uint64_t v = 1; v < sample.vertices; ++v) {
        const bool reached = expected[v] != far_away;
        wrong += visits[v] != (reached ? 1 : 0) || labels[v].hops != (reached ? expected[v] : ~0U);
      }
      CHECK(wrong == 0);
    });
  });
}

TEST_CASE("messages that compete for a vertex leave the best, by the kernel's own comparison") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    if (sample.name != "hubs") return;
    const Neighbours out = neighbours_of(sample);
    std::vector<GlobalVertex> sources;
    std::vector<Label> expected(sample.vertices, LeastLabel::identity());
    for (std::uint32_t source = 0; source < 100; source += 7) {
      sources.push_back(vertex(graph, source));
      const std::vector<double> depths = hops(out, source);
      for (std::uint64_t v = 0; v < sample.vertices; ++v) {
        if (depths[v] == far_away) continue;
        expected[v] = LeastLabel{}(expected[v], {static_cast<std::uint32_t>(depths[v]), source});
      }
    }
    for_each_direction([&](const TraverseOptions& options) {
      const GatedSpread spread{graph.vertex_array("label", LeastLabel::identity()),
                               graph.vertex_array<std::uint8_t>("open", 1), graph.numbering()};
      traverse(graph, VertexSet(graph, sources), spread, options);
      const std::vector<Label> labels = whole(graph, spread.label);
      CHECK(
          std::ranges::equal(std::as_bytes(std::span(labels)), std::as_bytes(std::span(expected))));
    });
  });
}

TEST_CASE("stepping keeps the visited set until the search ends or is reset") {
  const Graph graph = build(world(), path);
  for_each_direction([&](TraverseOptions options) {
    options.max_steps = 1;
    const GatedVisit visit = open_visit(graph);
    const VertexSet middle(graph, vertex(graph, 30));
    Traversal<GatedVisit> traversal(graph);
    std::uint64_t steps = 0;
    for (VertexSet from = middle; traversal.run(from, visit, options) != 0 && steps < 99; ++steps) {
      from = traversal.frontier();
    }
    CHECK(steps == 40);
    CHECK(visits_in_all(graph, visit.visits) == 69);

    traversal.run(middle, visit, options);
    CHECK(visits_in_all(graph, visit.visits) == 71);
    traversal.run(middle, visit, options);
    CHECK(visits_in_all(graph, visit.visits) == 71);
    traversal.reset();
    traversal.run(middle, visit, options);
    CHECK(visits_in_all(graph, visit.visits) == 73);
  });
}

TEST_CASE("a hook that throws on one rank throws the same Error on all") {
  const Graph graph = build(world(), path);
  const GatedVisit visit = open_visit(graph);
  const VertexSet source(graph, vertex(graph, 0));
  Traversal<GatedVisit> traversal(graph);
  const int last = world().size() - 1;
  const auto hook = [&](const Progress& progress) {
    if (progress.steps() == 3 && world().rank() == last) throw std::logic_error("no more");
    return true;
  };
  CHECK(message_of<Error>([&] { traversal.run(source, visit, {.before_step = hook}); }) ==
        "rank " + std::to_string(last) + ": no more");
  CHECK(traversal.run(source, visit) == path.vertices);
}

TEST_CASE("ranks that give different options are refused") {
  const Graph graph = build(world(), path);
  const GatedVisit visit = open_visit(graph);
  TraverseOptions options;
  if (const int kind = GENERATE(0, 1, 2); world().is_root()) {
    if (kind == 0) options.max_steps = 5;
    if (kind == 1) options.direction = Direction::pull;
    if (kind == 2) options.before_step = [](const Progress&) { return true; };
  }
  const std::string message =
      message_of([&] { traverse(graph, vertex(graph, 0), visit, options); });
  CHECK(contains(message, "different options") == (world().size() > 1));
}

TEST_CASE("ranks may drop a Traversal at different times") {
  const Graph graph = build(world(), path);
  std::optional<Traversal<GatedVisit>> earlier(graph);
  if (world().is_root()) earlier.reset();
  CHECK(traverse(graph, vertex(graph, 0), open_visit(graph)) == path.vertices);
}

TEST_CASE("arrays, sets and vertices of another graph are refused") {
  const Graph graph = build(world(), path);
  const Graph other = build(world(), sample_graphs()[3]);
  const GatedVisit foreign = open_visit(other);
  const GlobalVertex source = vertex(graph, 0);
  const GlobalVertex far_vertex = vertex(other, 8999);
  const auto refused = [](auto work) { return contains(message_of(work), "another graph"); };
  CHECK(refused([&] { traverse(graph, source, foreign); }));
  CHECK(refused([&] { traverse(graph, VertexSet::all(other), open_visit(graph)); }));
  CHECK(refused([&] { traverse(graph, far_vertex, open_visit(graph)); }));
  CHECK(refused([&] { visits_in_all(graph, foreign.visits); }));
  CHECK(refused([&] { close_odd(graph, foreign.open); }));
  CHECK(refused([&] { value_at(graph, foreign.visits, source); }));
  CHECK(refused([&] { value_at(graph, graph.loops(), far_vertex); }));
  CHECK(refused([&] { Export(graph).values(foreign.visits); }));
  CHECK(refused([&] { path_to(graph, other.vertex_array("parent", no_vertex), source); }));
  CHECK_FALSE(refused([&] { traverse(graph.reversed(), source, open_visit(graph)); }));
}
