// One search from many seeds at once divides the graph into their Voronoi cells.

#include "brink/engine/cells.hpp"

#include <bit>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "graph/build/regroup.hpp"

namespace brink {
namespace detail {

struct JoinCell {
  using Message = std::uint32_t;
  static constexpr bool visit_once = true;
  VertexArray<std::uint32_t> cell;
  unsigned size_bits;  // One vertex in 2^size_bits is a seed.

  KOKKOS_FUNCTION std::uint32_t cell_before(GlobalVertex v) const {
    return static_cast<std::uint64_t>(v) >> size_bits;
  }

  KOKKOS_FUNCTION void start(Vertex seed) const { cell[seed] = cell_before(seed.id); }
  KOKKOS_FUNCTION std::uint32_t send(Vertex u) const { return cell[u]; }
  KOKKOS_FUNCTION bool receive(Vertex v, std::uint32_t found, Step) const {
    cell[v] = found;
    return true;
  }
  /// Components without a seed are spread evenly over all cells.
  KOKKOS_FUNCTION void unreached(Vertex v) const { start(v); }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, cell); }
};

namespace {

bool can_have_cells(const Graph& graph) {
  const VertexSpace& space = *graph.storage().space;
  if (!space.indexing.whole_rows() || space.has_hubs || space.numbering.has_cells) return false;
  // With room for the ranks' shares to differ, before and after.
  constexpr std::uint64_t most_arcs_per_rank = 1 << 30;
  return graph.arc_count() / graph.comm().size() < most_arcs_per_rank;
}

/// Whether few arcs lead to a vertex whose values lie in the same or a nearby cache line.
bool has_scattered_neighbours(const Graph& graph) {
  constexpr std::uint32_t sample_gap = 61;  // A prime, so as to fall in step with no pattern.
  constexpr std::uint32_t near = 32;
  const LocalIndexing indexing = graph.storage().indexing();
  const CsrView out = graph.storage().out.view();
  // Above 0 if under an eighth are near. A lattice in its natural order has a third.
  double balance = 0;
  Kokkos::parallel_reduce(
      "brink::sample_neighbours", IndexRange(0, indexing.owned / sample_gap),
      KOKKOS_LAMBDA(std::uint32_t i, double& sum) {
        const LocalIndex v{i * sample_gap};
        const auto [row, first, end] = out.arcs(indexing.row(v));
        for (std::uint64_t arc = first; arc < end; ++arc) {
          sum += out.column(arc) - indexing.column(v) + near <= 2 * near ? -7 : 1;
        }
      },
      balance);
  return graph.comm().sum(balance) > 0;
}

/// Whether the surface of a ball is small beside its volume. In a random graph it never is, so no
/// order of the vertices could help.
bool has_small_separators(const Graph& graph) {
  constexpr std::uint32_t balls = 8;
  constexpr std::uint64_t volume_of_ball = 2048;
  std::vector<GlobalVertex> centres;
  while (centres.size() < min(balls, graph.storage().space->owned_by_rank.front())) {
    centres.push_back(GlobalVertex{centres.size()});
  }
  std::uint64_t volume = 0;
  std::uint64_t surface = 0;
  const auto grow = [&](const Progress& progress) {
    volume += surface = progress.frontier_size();
    return volume < balls * volume_of_ball;
  };
  traverse(graph, VertexSet(graph, centres),
           JoinCell{graph.vertex_array<std::uint32_t>("brink::cell"), 0}, {.before_step = grow});
  return volume >= balls * volume_of_ball && 5 * surface < 2 * volume;
}

Grouping find_cells(const Graph& graph) {
  // A small cell stays in the cache while a search crosses it, and a large one has fewer arcs to
  // other ranks. Every rank knows the size of each, so their number is bounded.
  constexpr unsigned usual_size_bits = 8;
  constexpr std::uint32_t most_cells = 1 << 16;
  const std::uint32_t columns = graph.storage().indexing().column_count;
  const unsigned size_bits = max<unsigned>(usual_size_bits, std::bit_width(columns / most_cells));
  const JoinCell kernel{graph.vertex_array<std::uint32_t>("brink::cell"), size_bits};
  const VertexSet seeds = filter_vertices(
      graph, KOKKOS_LAMBDA(Vertex v) {
        return static_cast<std::uint64_t>(v.id) % (1U << size_bits) == 0;
      });
  // A pull would test nearly every arc at each step, since few vertices are next to the frontier.
  traverse(graph, seeds, kernel, {.direction = Direction::push});
  return {kernel.cell.view(), (columns >> size_bits) + 1};
}

}  // namespace
}  // namespace detail

bool cells_pay(const Graph& graph, double searches) {
  // Making them takes about as long as they save in this many searches, of a graph that is far
  // larger than the caches. One that is smaller, or already in strips, gains less from each.
  constexpr double least_searches = 3;
  constexpr double large_graph = 1 << 20;
  const double gain =
      detail::min(static_cast<double>(graph.connected_vertex_count()) / large_graph, 1.0) *
      (graph.storage().space->has_locality() ? 0.5 : 1);
  const bool is_long_job = searches * gain >= least_searches;
  if (!detail::cpu_backend || graph.comm().any(!is_long_job) || !detail::can_have_cells(graph))
    return false;
  const Region region("cells");
  return detail::has_scattered_neighbours(graph) && detail::has_small_separators(graph);
}

void store_in_cells(Graph& graph) {
  if (!detail::can_have_cells(graph)) return;
  const Region region("cells");
  detail::regroup(graph, detail::find_cells(graph));
}

}  // namespace brink
