// PageRank by power iteration. On an undirected graph the iteration's eigenvalues are real, so
// where it converges slowly a momentum term is sure to speed it up (Golub and Varga's Chebyshev
// semi-iterative method, 1961).

#include "brink/algorithms/pagerank.hpp"

#include <cmath>

#include "brink/engine/dense_steps.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

/// A vertex keeps only what it sends: the share of its score for one out-arc, or with none, all of
/// it.
template <class Real>
struct Walk {
  VertexArray<Real> out_arcs;
  VertexArray<std::uint8_t> is_seed;
  double seeds;

  KOKKOS_FUNCTION Real shares(Vertex v) const { return detail::max<Real>(out_arcs[v], 1); }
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
Totals first_guess(const Graph& graph, const PageRankOptions& options, const Walk<Real>& walk,
                   const VertexArray<Real>& share) {
  const double seeds = walk.seeds;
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
        const double score = per_seed * walk.is_seed[v] + per_arc * arcs;
        walk.out_arcs[v] = arcs;
        share[v] = score / walk.shares(v);
        return Totals{infinity, arcs == 0 ? score : 0};
      });
}

template <class Real>
PageRank iterate(const Graph& graph, const PageRankOptions& options) {
  const auto is_seed = graph.vertex_array<std::uint8_t>("brink::is_seed", options.seeds.empty());
  const auto mark_seed = KOKKOS_LAMBDA(Vertex v) { return is_seed[v] = 1; };
  const auto seeds = static_cast<double>(
      options.seeds.empty()
          ? graph.vertex_count()
          : reduce_vertices<Sum, std::uint64_t>(graph, VertexSet(graph, options.seeds), mark_seed));
  const Walk<Real> walk{graph.vertex_array<Real>("brink::out_arcs"), is_seed, seeds};
  DenseSteps<Sum, Real> steps(graph);
  Totals totals = first_guess(graph, options, walk, steps.next());

  const double damping = options.damping;
  const double rate_with_momentum = damping / (1 + std::sqrt(1 - damping * damping));
  double boost = 1;
  for (std::uint64_t iteration = 1; iteration <= options.max_iterations; ++iteration) {
    const DenseStep<Sum, Real> step = steps.send();
    const Real restart = (1 - damping + damping * totals.stranded) / seeds;
    const Real kept = damping;
    const Real momentum = boost - 1;
    const double earlier_change = totals.change;
    totals = reduce_vertices<Sum, Totals>(
        graph, KOKKOS_LAMBDA(Vertex v) {
          const Real out_arcs = walk.out_arcs[v];
          const Real shares = walk.shares(v);
          const Real plain = kept * step.combined(v) + restart * walk.is_seed[v];
          const Real change = std::fabs(plain - step.current[v] * shares);
          const Real boosted = plain + momentum * (plain - step.next[v] * shares);
          step.next[v] = boosted / shares;
          // The factor is 1 for a vertex with no out-arcs, and else 0, which takes no branch.
          return Totals{change, boosted * (shares - out_arcs)};
        });
    if (totals.change < options.tolerance) {
      // Momentum can overshoot a score that is next to nothing.
      return {map_vertices<double>(
                  graph, "brink::pagerank",
                  KOKKOS_LAMBDA(Vertex v) {
                    return detail::max<Real>(step.next[v] * walk.shares(v), 0);
                  }),
              iteration, totals.change};
    }
    if (boost > 1) {
      boost = 1 / (1 - damping * damping * boost / 4);
    } else if (!graph.directed() && totals.change > rate_with_momentum * earlier_change) {
      boost = 2 / (2 - damping * damping);
    }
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
