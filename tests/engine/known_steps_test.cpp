#include "brink/engine/known_steps.hpp"

#include "brink/engine/vertex_loops.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Vertices whose numbers are multiples of `receiving` add up what their in-neighbours send.
struct AddNumbers {
  using Message = std::uint64_t;
  using Combine = Sum;
  VertexArray<std::uint64_t> total;
  Numbering numbering;
  std::uint64_t receiving;

  KOKKOS_FUNCTION Message send(Vertex u) const { return numbering.number(u) + 1; }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return numbering.number(v) % receiving == 0; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message m, Step) const {
    total[v] += m;
    return true;
  }
};

VertexSet multiples_of(const Graph& graph, std::uint64_t divisor) {
  const Numbering numbering = graph.numbering();
  return filter_vertices(
      graph, KOKKOS_LAMBDA(Vertex v) { return numbering.number(v) % divisor == 0; });
}

}  // namespace

TEST_CASE("a known step carries its own senders' messages, and none of an earlier step") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours out = neighbours_of(sample);
    KnownSteps<AddNumbers> steps(graph);
    for (const auto& [sending, receiving] :
         {std::pair(1U, 2U), std::pair(3U, 1U), std::pair(5U, 7U)}) {
      std::vector<std::uint64_t> expected(sample.vertices);
      for (std::uint64_t u = 0; u < sample.vertices; u += sending) {
        for (const auto& [v, weight] : out[u]) expected[v] += v % receiving == 0 ? u + 1 : 0;
      }
      const AddNumbers kernel{graph.vertex_array<std::uint64_t>("total", 0), graph.numbering(),
                              receiving};
      steps.run(multiples_of(graph, sending), multiples_of(graph, receiving), kernel);
      CHECK(whole(graph, kernel.total) == expected);
    }
  });
}
