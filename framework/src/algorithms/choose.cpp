#include "brink/algorithms/choose.hpp"

#include <algorithm>

#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/graph/lookup.hpp"

namespace brink {
namespace {

struct Candidate {
  std::uint64_t degree;
  VertexNumber number;
  GlobalVertex vertex;
};

struct HigherDegree {
  KOKKOS_FUNCTION static Candidate identity() { return {0, no_vertex_number, no_vertex}; }
  KOKKOS_FUNCTION Candidate operator()(const Candidate& a, const Candidate& b) const {
    return a.degree > b.degree || (a.degree == b.degree && a.number < b.number) ? a : b;
  }
};

using RandomKey = Keyed<std::uint64_t, GlobalVertex>;

struct KeyGenerator {
  Numbering numbering;
  std::uint64_t key;

  KOKKOS_FUNCTION std::uint64_t draw(Vertex v) const {
    return detail::scramble(key + numbering.number(v));
  }
};

std::vector<RandomKey> own_keys(const Graph& graph, const VertexSet& candidates,
                                const KeyGenerator& generator) {
  const VertexSet::Members members = candidates.members();
  const detail::LocalIndexing indexing = graph.storage().indexing();
  const auto keys = detail::allocate<RandomKey>("brink::keys", members.size);
  detail::for_each_index(
      "brink::draw_keys", members.size, KOKKOS_LAMBDA(std::uint64_t i) {
        const Vertex v = indexing.vertex(members[i]);
        keys[i] = {generator.draw(v), v.id};
      });
  return detail::to_host(keys);
}

}  // namespace

GlobalVertex highest_degree_vertex(const Graph& graph) {
  const auto degree = graph.out_degrees();
  const Numbering numbering = graph.numbering();
  return reduce_vertices<HigherDegree, Candidate>(
             graph,
             KOKKOS_LAMBDA(Vertex v) { return Candidate{degree[v], numbering.number(v), v.id}; })
      .vertex;
}

Sample random_vertices(const Graph& graph, std::uint64_t count, std::uint64_t seed) {
  const auto degree = graph.out_degrees();
  const auto loops = graph.loops();
  const KeyGenerator generator{graph.numbering(), detail::scramble(seed)};
  Sample sample{{},
                reduce_vertices<Sum, std::uint64_t>(
                    graph, KOKKOS_LAMBDA(Vertex v) { return degree[v] > loops[v] ? 1 : 0; })};
  count = std::min(count, sample.population);

  // The sample is the vertices with the lowest keys. Only those under a limit, raised until there
  // are enough, are gathered.
  std::vector<RandomKey> keys;
  for (double share = 2.0 * count / detail::max(sample.population, std::uint64_t{1});
       keys.size() < count; share *= 2) {
    const std::uint64_t limit =
        share < 1 ? static_cast<std::uint64_t>(share * 0x1p64) : ~std::uint64_t{0};
    const VertexSet candidates = filter_vertices(
        graph,
        KOKKOS_LAMBDA(Vertex v) { return degree[v] > loops[v] && generator.draw(v) <= limit; });
    keys = detail::share_with_all<RandomKey>(graph.comm(), own_keys(graph, candidates, generator))
               .items;
  }
  std::sort(keys.begin(), keys.end());
  for (std::uint64_t i = 0; i < count; ++i) sample.vertices.push_back(keys[i].value);
  return sample;
}

}  // namespace brink
