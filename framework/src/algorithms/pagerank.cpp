// PageRank by power iteration, one step of the engine each. On an undirected graph the iteration's
// eigenvalues are real, so where it converges slowly a momentum term is sure to speed it up (Golub
// and Varga's second-order Richardson method, 1961).

#include "brink/algorithms/pagerank.hpp"

#include <cmath>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

template <class Real>
struct ShareScore {
  using Message = Real;
  using Combine = Sum;
  VertexArray<Real> score;
  VertexArray<Real> share;     // Of its score, for each out-arc: 0 if there is none.
  VertexArray<Real> received;  // Stays 0 for a vertex without in-arcs.

  KOKKOS_FUNCTION Message send(Vertex u) const { return score[u] * share[u]; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message sum, Step) const {
    received[v] = sum;
    return false;
  }
};

struct Totals {
  double change = 0;
  double stranded = 0;  // The score of the vertices without out-arcs.

  KOKKOS_FUNCTION Totals operator+(const Totals& other) const {
    return {change + other.change, stranded + other.stranded};
  }
};

/// An undirected walk that restarts anywhere stays at a vertex nearly in proportion to its degree,
/// and the isolated vertices' share is known exactly. Otherwise the guess is where it restarts.
template <class Real>
Totals first_guess(const Graph& graph, const PageRankOptions& options, const ShareScore<Real>& walk,
                   const VertexArray<std::uint8_t>& is_seed, double seeds) {
  double per_seed = 1 / seeds;
  double per_arc = 0;
  if (options.seeds.empty() && !graph.directed() && graph.arc_count() != 0) {
    const double isolated = seeds - static_cast<double>(graph.connected_vertex_count());
    per_seed = (1 - options.damping) / (seeds - options.damping * isolated);
    per_arc = (1 - per_seed * seeds) / static_cast<double>(graph.arc_count());
  }
  const auto degree = graph.out_degrees();
  return reduce_vertices<Sum, Totals>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        const auto arcs = static_cast<double>(static_cast<std::int64_t>(degree[v]));
        walk.score[v] = per_seed * is_seed[v] + per_arc * arcs;
        walk.share[v] = arcs == 0 ? 0 : 1 / arcs;
        return Totals{infinity, arcs == 0 ? walk.score[v] : 0};
      });
}

template <class Real>
PageRank iterate(const Graph& graph, const PageRankOptions& options) {
  const VertexSet everyone = VertexSet::all(graph);
  const auto is_seed = graph.vertex_array<std::uint8_t>("brink::is_seed", 0);
  const auto seeds = static_cast<double>(reduce_vertices<Sum, std::uint64_t>(
      graph, options.seeds.empty() ? everyone : VertexSet(graph, options.seeds),
      KOKKOS_LAMBDA(Vertex v) { return is_seed[v] = 1; }));
  ShareScore<Real> walk{
      graph.vertex_array<Real>("brink::score"), graph.vertex_array<Real>("brink::share"), {}};
  Totals totals = first_guess(graph, options, walk, is_seed, seeds);
  walk.received = graph.vertex_array<Real>("brink::received", 0);
  auto other_score = graph.vertex_array<Real>("brink::score", 0);  // The last, and then the next.

  const double damping = options.damping;
  const double best_boost = 2 / (1 + std::sqrt(1 - damping * damping));
  Traversal<ShareScore<Real>> traversal(graph);
  double boost = 1;
  for (std::uint64_t iteration = 1; iteration <= options.max_iterations; ++iteration) {
    traversal.run(everyone, walk, {.max_steps = 1});
    const Real restart = (1 - damping + damping * totals.stranded) / seeds;
    const Real kept = damping;
    const Real momentum = boost - 1;
    const double earlier_change = totals.change;
    totals = reduce_vertices<Sum, Totals>(
        graph, KOKKOS_LAMBDA(Vertex v) {
          const Real plain = kept * walk.received[v] + restart * is_seed[v];
          const Real change = std::fabs(plain - walk.score[v]);
          const Real boosted = other_score[v] = plain + momentum * (plain - other_score[v]);
          return Totals{change, walk.share[v] == 0 ? boosted : 0};
        });
    std::swap(walk.score, other_score);
    if (totals.change < options.tolerance) {
      // Momentum can overshoot a score that is next to nothing.
      return {map_vertices<double>(
                  graph, "brink::pagerank",
                  KOKKOS_LAMBDA(Vertex v) { return detail::max<Real>(walk.score[v], 0); }),
              iteration, totals.change};
    }
    const bool slow = totals.change > std::sqrt(best_boost - 1) * earlier_change;
    if (slow && !graph.directed()) boost = best_boost;
  }
  throw Error("PageRank did not settle in " + std::to_string(options.max_iterations) +
              " iterations: raise the limit or the tolerance");
}

}  // namespace

PageRank pagerank(const Graph& graph, const PageRankOptions& options) {
  if (!(options.damping >= 0 && options.damping < 1)) {
    throw InputError("the damping must be at least 0 and below 1");
  }
  if (!(options.tolerance > 0)) throw InputError("the tolerance must be above 0");
  // Single precision halves the traffic, where its rounding stays far below the tolerance.
  const double longest_sum = static_cast<double>(graph.storage().in.lengths.longest);
  const bool single_is_enough = options.tolerance >= 1e-5 && longest_sum < 1e10 * options.tolerance;
  return single_is_enough ? iterate<float>(graph, options) : iterate<double>(graph, options);
}

}  // namespace brink
