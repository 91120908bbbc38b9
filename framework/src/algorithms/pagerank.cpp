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
  VertexArray<Real> share;
  VertexArray<Real> received;

  KOKKOS_FUNCTION Message send(Vertex u) const { return share[u]; }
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

template <class Real>
struct Walk {
  ShareScore<Real> kernel;
  VertexArray<std::uint64_t> degree;
  VertexArray<std::uint8_t> is_seed;
  VertexArray<Real> score;
  VertexArray<Real> earlier_score;

  /// Sets v's score, and returns how much of it has no arc to leave by.
  KOKKOS_FUNCTION double set_score(Vertex v, Real value) const {
    score[v] = value;
    kernel.share[v] =
        value / static_cast<Real>(static_cast<std::int64_t>(greater(degree[v], std::uint64_t{1})));
    kernel.received[v] = 0;
    return degree[v] == 0 ? value : 0;
  }
};

/// An undirected walk that restarts anywhere stays at a vertex nearly in proportion to its degree,
/// and the isolated vertices' share is known exactly. Otherwise the guess is where it restarts.
template <class Real>
Totals first_guess(const Graph& graph, const PageRankOptions& options, const Walk<Real>& walk,
                   double seeds) {
  double for_a_seed = 1 / seeds;
  double for_an_arc = 0;
  if (options.seeds.empty() && !graph.directed() && graph.arc_count() != 0) {
    const double isolated = seeds - static_cast<double>(graph.space().connected_vertices);
    for_a_seed = (1 - options.damping) / (seeds - options.damping * isolated);
    for_an_arc = (1 - for_a_seed * seeds) / static_cast<double>(graph.arc_count());
  }
  return reduce_vertices<Sum, Totals>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        const double guess =
            for_a_seed * walk.is_seed[v] + for_an_arc * static_cast<std::int64_t>(walk.degree[v]);
        return Totals{infinity, walk.set_score(v, guess)};
      });
}

template <class Real>
PageRank iterate(const Graph& graph, const PageRankOptions& options) {
  const VertexSet everyone = VertexSet::all(graph);
  const Walk<Real> walk{
      {graph.vertex_array<Real>("brink::share"), graph.vertex_array<Real>("brink::received")},
      graph.out_degrees(),
      graph.vertex_array<std::uint8_t>("brink::is_seed", 0),
      graph.vertex_array<Real>("brink::score"),
      graph.vertex_array<Real>("brink::earlier_score", 0)};
  const double seeds = reduce_vertices<Sum, double>(
      graph, options.seeds.empty() ? everyone : VertexSet(graph, options.seeds),
      KOKKOS_LAMBDA(Vertex v) { return walk.is_seed[v] = 1; });
  Totals totals = first_guess(graph, options, walk, seeds);

  const double damping = options.damping;
  const double best_boost = 2 / (1 + std::sqrt(1 - damping * damping));
  Traversal<ShareScore<Real>> traversal(graph);
  double boost = 1;
  for (std::uint64_t iteration = 1; iteration <= options.max_iterations; ++iteration) {
    traversal.run(everyone, walk.kernel, {.max_steps = 1});
    const double restart = (1 - damping + damping * totals.stranded) / seeds;
    const double earlier_change = totals.change;
    totals = reduce_vertices<Sum, Totals>(
        graph, KOKKOS_LAMBDA(Vertex v) {
          const double plain = damping * walk.kernel.received[v] + restart * walk.is_seed[v];
          const double change = plain - walk.score[v];
          const double boosted = plain + (boost - 1) * (plain - walk.earlier_score[v]);
          walk.earlier_score[v] = walk.score[v];
          return Totals{change < 0 ? -change : change, walk.set_score(v, boosted)};
        });
    if (totals.change < options.tolerance) {
      // Momentum can overshoot a score that is next to nothing.
      return {map_vertices<double>(
                  graph, "brink::pagerank",
                  KOKKOS_LAMBDA(Vertex v) { return greater<Real>(walk.score[v], 0); }),
              iteration, totals.change};
    }
    const bool slow = totals.change > std::sqrt(best_boost - 1) * earlier_change;
    if (slow && !graph.directed()) boost = best_boost;
  }
  throw Error("PageRank did not settle in " + std::to_string(options.max_iterations) +
              " iterations");
}

}  // namespace

PageRank pagerank(const Graph& graph, const PageRankOptions& options) {
  if (!(options.damping >= 0 && options.damping < 1)) {
    throw InputError("the damping must be at least 0 and below 1");
  }
  if (!(options.tolerance > 0)) throw InputError("the tolerance must be above 0");
  // Single precision halves the traffic, where its rounding stays far below the tolerance.
  const double longest_sum = static_cast<double>(graph.in().longest_row);
  const bool single_is_enough = options.tolerance >= 1e-5 && longest_sum < 1e10 * options.tolerance;
  return single_is_enough ? iterate<float>(graph, options) : iterate<double>(graph, options);
}

}  // namespace brink
