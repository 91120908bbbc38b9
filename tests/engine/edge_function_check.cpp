// Built without NDEBUG, this must stop at the assertion that `along` reads no vertex array.

#include "brink/engine/traverse.hpp"
#include "support/graphs.hpp"

using namespace brink;

namespace {

struct ReadsOnAnEdge {
  using Message = Vertex;
  static constexpr bool visit_once = true;
  VertexArray<std::uint32_t> value;

  KOKKOS_FUNCTION Message send(Vertex u) const { return u; }
  KOKKOS_FUNCTION Message along(Message m, Edge) const { return {value[m], m.id}; }
  KOKKOS_FUNCTION bool receive(Vertex, Message, Step) const { return true; }
};

}  // namespace

TEST_CASE("along reads a vertex array") {
  const Graph graph = test::build(test::world(), {"", 2, true, {{0, 1}}});
  traverse(graph, test::vertex(graph, 0), ReadsOnAnEdge{graph.vertex_array("value", 0U)});
  FAIL("no assertion stopped it");
}
