#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "brink/engine/detail/grid_ranks.hpp"
#include "brink/engine/detail/persistent_kernel.hpp"
#include "brink/engine/detail/workspace.hpp"
#include "brink/engine/kernel.hpp"
#include "brink/engine/options.hpp"
#include "brink/graph/lookup.hpp"

namespace brink {

/// Runs kernels of one type on one graph. A run that ends by reaching `max_steps` leaves its search
/// open: the next run keeps the visited set, and the vertices that wait for their priority.
template <class K>
class Traversal {
 public:
  /// Collective.
  explicit Traversal(Graph graph) : graph_(std::move(graph)) {
    if constexpr (detail::check_kernel<K>()) {
      workspace_ = detail::Workspace::borrow(graph_);
      workspace_->make_room(graph_, detail::BufferRequirements::of<K>());
    }
  }

  /// Collective. Takes steps until the frontier is empty, and returns their number.
  std::uint64_t run(const VertexSet& sources, const K& kernel,
                    const TraverseOptions& options = {}) {
    if constexpr (Kernel<K>) {
      graph_.storage().require_own_arrays(kernel);
      const detail::RunConfig config = configure(sources, options);
      // Should the run throw, the buffers are in no known state.
      status_ = Status::unknown;
      last_ = {};
      last_ = launch(kernel, config, options);
      status_ = last_.steps == options.max_steps ? Status::open : Status::closed;
    }
    return last_.steps;
  }

  /// A copy of the frontier that the last run stopped at: the sources to go on from.
  VertexSet frontier() const {
    return workspace_->copy_frontier(graph_, last_.frontier_side, last_.frontier_size);
  }

  /// Makes the next run start a new search. All ranks call it, but it does not communicate.
  void reset() {
    if (status_ == Status::open) status_ = Status::closed;
  }

 private:
  enum class Status { unknown, closed, open };

  detail::RunConfig configure(const VertexSet& sources, const TraverseOptions& options) const {
    const bool continues = status_ == Status::open;
    const bool remembers = detail::VisitsOnce<K> || detail::Prioritised<K>;
    const detail::PlannerInputs inputs{.vertices = graph_.vertex_count(),
                                       .connected_vertices = graph_.connected_vertex_count(),
                                       .arcs = graph_.arc_count(),
                                       .rows = graph_.storage().out.lengths,
                                       .grid = graph_.grid_shape(),
                                       .forced = options.direction,
                                       .visits_once = detail::VisitsOnce<K>,
                                       .looks_at_edges = detail::LooksAtEdges<K>,
                                       .least_pull_cost = detail::tuning::least_pull_cost};
    return {
        .sources = sources.members(graph_),
        .planner = detail::LevelPlanner(inputs),
        .max_steps = options.max_steps,
        .buckets = continues ? last_.buckets : detail::BucketQueue(),
        .continues = continues,
        .resets = status_ == Status::unknown || detail::Monotone<K> || (remembers && !continues),
        // A hook reads a list, and so do other ranks of a grid row.
        .may_pull_into_bits = graph_.grid_shape().columns == 1 && !options.before_step};
  }

  detail::RunEnd launch(const K& kernel, const detail::RunConfig& config,
                        const TraverseOptions& options) {
    using namespace detail;
    const BuffersOf<K> buffers = workspace_->buffers_for<K>(graph_);
    if constexpr (Crew::has_barrier && may_use_threads) {
      if (graph_.comm().size() == 1 && concurrency() > 1 && !options.before_step) {
        return workspace_->run_persistent<Crew>(graph_, buffers, kernel, config);
      }
    }
    if (graph_.comm().size() > 1) {
      workspace_->updates().prepare(sizeof(RemoteUpdate<MessageOf<K>>), options.pool_chunks);
    }
    HostLauncher launcher(buffers.frontier, workspace_->host_counters());
    GridRanks ranks(graph_, buffers.frontier, workspace_->updates(), options);
    const RunEnd end =
        LevelLoop<K, HostLauncher, GridRanks>(launcher, ranks, buffers, kernel, config).run();
    wait_for_kernels();
    return end;
  }

  Graph graph_;
  std::shared_ptr<detail::Workspace> workspace_;
  Status status_ = Status::unknown;
  detail::RunEnd last_;
};

/// Collective. Allocates what a breadth-first search needs of the engine, which the graph's first
/// traversal would otherwise do.
inline void reserve_traversal(const Graph& graph) { detail::Workspace::borrow(graph); }

/// Collective. Runs `kernel` from `sources` until the frontier is empty, and returns the number of
/// steps. To go against the arcs, pass `graph.reversed()`.
template <class K>
std::uint64_t traverse(const Graph& graph, const VertexSet& sources, const K& kernel,
                       const TraverseOptions& options = {}) {
  return Traversal<K>(graph).run(sources, kernel, options);
}

template <class K>
std::uint64_t traverse(const Graph& graph, GlobalVertex source, const K& kernel,
                       const TraverseOptions& options = {}) {
  return traverse(graph, VertexSet(graph, source), kernel, options);
}

}  // namespace brink
