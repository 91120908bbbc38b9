#include "brink/algorithms/betweenness.hpp"
#include "brink/algorithms/closeness.hpp"
#include "brink/engine/traverse.hpp"
#include "support/graphs.hpp"

using namespace brink;
using namespace brink::test;

namespace {

Graph path_of(std::uint64_t vertices) {
  TestGraph path{"", vertices, false};
  for (std::uint64_t v = 1; v < vertices; ++v) path.edges.push_back({v - 1, v});
  return build(world(), path);
}

/// Says stop once, on the last rank alone, when it is asked for the `turn`-th time.
StopRequested stop_at(unsigned turn) {
  return [turn, asked = 0U]() mutable {
    return ++asked == turn && world().rank() + 1 == world().size();
  };
}

}  // namespace

TEST_CASE("an interrupted source adds nothing to the betweenness") {
  // So long that the search and each sweep pause half way. A relay pauses less often.
  const std::uint64_t vertices = 600;
  const Graph graph = path_of(vertices);
  unsigned turns = 0;
  BetweennessSums(graph).add_source(vertex(graph, 0), [&] { return ++turns == 0; });
  CHECK(turns == (relays_messages(graph) ? 6 : 7));
  BetweennessSums total(graph);
  for (unsigned turn = 1; turn <= turns; ++turn) {
    CHECK_THROWS_AS(total.add_source(vertex(graph, 0), stop_at(turn)), Interrupted);
  }
  total.add_source(vertex(graph, 0), stop_at(1000));
  std::vector<double> expected(vertices);
  for (std::uint64_t v = 1; v < vertices; ++v) expected[v] = static_cast<double>(vertices - 1 - v);
  CHECK(first_difference(whole(graph, total.sums()), expected, 0) == -1);
}

TEST_CASE("a sweep can be interrupted, and the next is right") {
  const Graph graph = path_of(20);
  ClosenessMeter meter(graph);
  const GlobalVertex ends[] = {vertex(graph, 0), vertex(graph, 12)};
  CHECK_THROWS_AS(meter.measure(ends, stop_at(5)), Interrupted);
  const std::vector<Closeness> found = meter.measure(ends, stop_at(1000));
  CHECK(found[0].closeness == 19.0 / 190);
  CHECK(found[1].eccentricity == 12);
}
