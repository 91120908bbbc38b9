// Many searches share each read of an arc (Then and others, "The more the merrier", VLDB 2014).

#include "brink/algorithms/sweep.hpp"

#include <optional>

#include "algorithms/frontiers.hpp"
#include "algorithms/source_bits.hpp"
#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {
namespace {

using detail::SourceBits;

struct SpreadBits {
  using Message = SourceBits;
  using Combine = BitOr;
  VertexArray<SourceBits> seen;
  VertexArray<SourceBits> fresh;
  Array<SourceBits> running;  // One element: the searches that have not ended.

  KOKKOS_FUNCTION Message send(Vertex u) const { return fresh[u]; }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return running[0].without(seen[v]).any(); }
  KOKKOS_FUNCTION bool satisfied(Vertex v, const Message& m) const {
    return !running[0].without(m | seen[v]).any();
  }
  KOKKOS_FUNCTION bool receive(Vertex v, const Message& m, Step) const {
    const SourceBits arrivals = m.without(seen[v]);
    if (!arrivals.any()) return false;
    fresh[v] = arrivals;
    seen[v] = seen[v] | arrivals;
    return true;
  }
};

void place_sources(const Graph& graph, const SpreadBits& kernel,
                   std::span<const GlobalVertex> sources) {
  const auto listed = detail::to_device("brink::sweep_sources", sources);
  for_each_vertex(
      graph, VertexSet(graph, sources), KOKKOS_LAMBDA(Vertex v) {
        for (unsigned i = 0; i < listed.size(); ++i) {
          if (listed[i] == v.id) kernel.seen[v].set(i);
        }
        kernel.fresh[v] = kernel.seen[v];
      });
}

void forget(const Graph& graph, const VertexSet& vertices, const VertexArray<SourceBits>& seen) {
  for_each_vertex(graph, vertices, KOKKOS_LAMBDA(Vertex v) { seen[v] = {}; });
}

}  // namespace

struct Sweeper::State {
  Graph graph;
  SpreadBits kernel;
  Traversal<SpreadBits> traversal;
  std::optional<detail::Frontiers> last_sweep;

  void sweep(std::span<const GlobalVertex> sources, std::span<Reach> results,
             const StopRequested& stop) {
    detail::Interruption interruption(stop);
    if (last_sweep) {
      for (const VertexSet& part : last_sweep->cover()) forget(graph, part, kernel.seen);
    }
    last_sweep.emplace(graph);
    place_sources(graph, kernel, sources);
    const auto count_level = [&](const Progress& progress) {
      if (last_sweep->are_few()) last_sweep->add(progress);
      std::vector<std::uint64_t> counts = count_by_source(progress.frontier(), kernel.fresh);
      graph.comm().reduce(counts, Reduction::sum);
      const std::uint64_t depth = progress.steps();
      SourceBits running{};
      for (unsigned i = 0; i < sources.size(); ++i) {
        if (counts[i] == 0) continue;
        running.set(i);
        results[i].depths = results[i].depths + DepthSummary{counts[i], depth, counts[i] * depth};
        if (depth != 0) results[i].sum_of_reciprocals += static_cast<double>(counts[i]) / depth;
      }
      detail::copy_to_device(kernel.running.data(), &running, sizeof(running));
      return interruption.may_go_on();
    };
    traversal.run(VertexSet(graph, sources), kernel, {.before_step = count_level});
    interruption.throw_if_requested(graph.comm());
  }
};

Sweeper::Sweeper(const Graph& graph)
    : state_(new State{graph,
                       {graph.vertex_array<SourceBits>("brink::seen_sources", {}),
                        graph.vertex_array<SourceBits>("brink::fresh_sources", {}),
                        detail::allocate<SourceBits>("brink::running_sources", 1)},
                       Traversal<SpreadBits>(graph),
                       {}}) {}

Sweeper::~Sweeper() = default;

std::vector<Reach> Sweeper::search(std::span<const GlobalVertex> sources,
                                   const StopRequested& stop) {
  std::vector<Reach> results(sources.size());
  for (std::size_t first = 0; first < sources.size(); first += sources_per_sweep) {
    const std::size_t count = detail::min(+sources_per_sweep, sources.size() - first);
    state_->sweep(sources.subspan(first, count), std::span(results).subspan(first, count), stop);
  }
  return results;
}

}  // namespace brink
