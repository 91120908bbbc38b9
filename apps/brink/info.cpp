#include "brink/algorithms/edge_counts.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/io/memory.hpp"
#include "commands.hpp"

namespace brink::app {
namespace {

/// Vertices by out-degree: 0, 1, 2 to 3, 4 to 7, and so on.
std::vector<Record> degree_spread(const Graph& graph, const VertexArray<std::uint64_t>& degree) {
  std::vector<std::uint64_t> counts(65);
  for (const std::uint64_t value : detail::to_host(degree.view())) ++counts[std::bit_width(value)];
  graph.comm().reduce(counts, Reduction::sum);
  std::vector<Record> classes;
  for (unsigned width = 0; width < 64; ++width) {
    if (counts[width] == 0) continue;
    const std::uint64_t end = std::uint64_t{1} << width;
    classes.push_back(
        Record().set("from", end / 2).set("to", end - 1).set("vertices", counts[width]));
  }
  return classes;
}

/// The peak of one rank above an idle process, by the cost model in docs/scaling.md.
double memory_per_rank(const Graph& graph, int ranks, bool with_weights) {
  const GridShape grid = GridShape::automatic(ranks);
  const auto numbers = static_cast<double>(graph.ids().size());
  const auto edges = static_cast<double>(graph.reading().edges);
  const double weight_bytes = !with_weights ? 0 : graph.weights().single_precision ? 16 : 24;
  const double sides = graph.directed() ? 2 : 1;
  const double buffers = detail::min(24e6, 100 * edges / ranks);
  return (18 + weight_bytes) * edges / ranks + 24 * numbers / ranks +
         (4 + 16 * sides) * numbers / grid.rows + 0.5 * numbers / grid.columns + buffers;
}

void run_info(Job& job, std::optional<std::uint64_t> planned_ranks) {
  const std::uint64_t ranks = planned_ranks.value_or(job.comm().size());
  if (ranks == 0 || ranks > 1 << 30) throw InputError("--ranks must be from 1 to 2^30");
  const Graph& graph = job.load();
  const auto degree = graph.out_degrees();
  const auto max_degree =
      reduce_vertices<Max, std::uint64_t>(graph, KOKKOS_LAMBDA(Vertex v) { return degree[v]; });
  const std::uint64_t distinct = count_distinct_edges(graph);
  const auto arcs = static_cast<double>(graph.arc_count());
  const double memory = memory_per_rank(graph, static_cast<int>(ranks), false);

  Record& results = job.results();
  results.set("distinct_edges", distinct)
      .set("loops", count_loops(graph))
      .set("repeats", graph.reading().edges - distinct)
      .set("isolated_vertices", graph.vertex_count() - graph.connected_vertex_count())
      .set("mean_out_degree", arcs / detail::max(static_cast<double>(graph.vertex_count()), 1.0))
      .set("max_out_degree", max_degree)
      .set("out_degrees", degree_spread(graph, degree))
      .set("busiest_rank_over_mean",
           static_cast<double>(job.comm().max(graph.storage().out.arcs) * job.comm().size()) /
               detail::max(arcs, 1.0))
      .set("planned_ranks", ranks)
      .set("memory_a_rank", readable_bytes(memory))
      .set("memory_in_all", readable_bytes(memory * static_cast<double>(ranks)))
      .set("memory_bytes_a_rank", static_cast<std::uint64_t>(memory));
  if (graph.reading().weighted) {
    results.set("memory_a_rank_with_weights",
                readable_bytes(memory_per_rank(graph, static_cast<int>(ranks), true)));
  }
}

}  // namespace

Command info_command() {
  const auto ranks = std::make_shared<std::optional<std::uint64_t>>();
  return {
      {.name = "info",
       .description = "How the graph is read, its counts and degrees, and the memory that it needs",
       .takes_sources = false,
       .takes_output = false,
       .weights = Weights::keep,
       .options = {{"--ranks", ranks.get(), "Estimate the memory for this many ranks"}},
       .example = "graph.mtx --ranks 64"},
      [ranks](Job& job) { run_info(job, *ranks); }};
}

}  // namespace brink::app
