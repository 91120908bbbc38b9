#include "brink/engine/vertex_loops.hpp"

#include "support/graphs.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// How many vertex numbers leave each remainder.
template <unsigned length>
struct Histogram {
  std::uint64_t counts[length] = {};

  KOKKOS_FUNCTION Histogram operator+(const Histogram& other) const {
    Histogram sum;
    for (unsigned i = 0; i < length; ++i) sum.counts[i] = counts[i] + other.counts[i];
    return sum;
  }
};

template <unsigned length>
struct OwnRemainder {
  Numbering numbering;

  KOKKOS_FUNCTION Histogram<length> operator()(Vertex v) const {
    Histogram<length> one;
    one.counts[numbering.number(v) % length] = 1;
    return one;
  }
};

template <unsigned length>
void check_histogram(std::uint64_t vertices) {
  const Graph graph = build(world(), {"", vertices, false});
  const auto found =
      reduce_vertices<Sum, Histogram<length>>(graph, OwnRemainder<length>{graph.numbering()});
  std::vector<std::uint64_t> expected(length);
  for (std::uint64_t v = 0; v < vertices; ++v) ++expected[v % length];
  CHECK(std::ranges::equal(found.counts, expected));
}

}  // namespace

TEST_CASE("a reduction takes every vertex once, with short values and long ones") {
  const std::uint64_t vertices = GENERATE(1, 255, 256, 1027);
  check_histogram<3>(vertices);
  // A whole block of these would overflow a CPU's stack. A GPU holds them in shared memory.
  check_histogram<(detail::cpu_backend ? 5000 : 9)>(vertices);
}
