#include "brink/engine/dense_steps.hpp"

#include <numeric>

#include "brink/engine/vertex_loops.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Each vertex starts with its number, and then mixes all three values that a step gives it.
std::vector<std::uint64_t> mix_densely(const Graph& graph, unsigned count) {
  DenseSteps<Max, std::uint64_t> steps(graph);
  const Numbering numbering = graph.numbering();
  const auto first = steps.next();
  for_each_vertex(graph, KOKKOS_LAMBDA(Vertex v) { first[v] = numbering.number(v); });
  for (unsigned i = 0; i < count; ++i) {
    const auto step = steps.send();
    for_each_vertex(
        graph, KOKKOS_LAMBDA(Vertex v) {
          step.next[v] = (7 * step.combined(v) + 3 * step.current[v] + step.next[v]) % 1009;
        });
  }
  return whole(graph, steps.next());
}

}  // namespace

TEST_CASE("a dense step gives the neighbours' values, and a vertex's last two") {
  constexpr unsigned count = 4;
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(sample);
    std::vector<std::uint64_t> current(sample.vertices);
    std::vector<std::uint64_t> last(sample.vertices);
    std::iota(current.begin(), current.end(), 0);
    for (unsigned i = 0; i < count; ++i) {
      std::vector<std::uint64_t> most(sample.vertices);
      for (std::uint64_t u = 0; u < sample.vertices; ++u) {
        for (const auto& [v, weight] : out[u]) most[v] = std::max(most[v], current[u]);
      }
      for (std::uint64_t v = 0; v < sample.vertices; ++v) {
        last[v] = (7 * most[v] + 3 * current[v] + last[v]) % 1009;
      }
      std::swap(current, last);
    }
    CHECK(mix_densely(graph, count) == current);
  });
}
