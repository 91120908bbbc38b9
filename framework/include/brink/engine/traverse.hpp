#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "brink/engine/detail/ahead/worker_loop.hpp"
#include "brink/engine/detail/grid_ranks.hpp"
#include "brink/engine/detail/persistent_kernel.hpp"
#include "brink/engine/detail/workspace.hpp"
#include "brink/engine/kernel.hpp"
#include "brink/engine/options.hpp"
#include "brink/graph/lookup.hpp"

namespace brink {
namespace detail {

inline bool asks_for_steps(const TraverseOptions& options) {
  return options.before_step || options.direction != Direction::automatic ||
         options.max_steps != TraverseOptions().max_steps;
}

}  // namespace detail

/// Whether this build ever uses a kernel's `relay`.
inline constexpr bool may_relay = detail::tuning::can_relay;

/// Whether a kernel's `relay` would be used. The same on all ranks.
inline bool relays_messages(const Graph& graph, const TraverseOptions& options = {}) {
  return may_relay && graph.comm().size() == 1 && graph.arc_count() < detail::no_index &&
         !detail::asks_for_steps(options);
}

/// Runs kernels of one type on one graph. A run that ends by reaching `max_steps` leaves its search
/// open: the next run keeps the visited set, and the vertices that wait for their priority.
template <class K>
class Traversal {
 public:
  /// Collective.
  explicit Traversal(Graph graph) : graph_(std::move(graph)) {
    if constexpr (detail::check_kernel<K>()) {
      workspace_ = detail::Workspace::borrow(graph_);
      if (may_run_ahead()) workers_ = workspace_->workers(graph_);
      if (workers_ == nullptr) make_room_for_steps();
    }
  }

  /// Collective. Takes steps until the frontier is empty, and returns their number.
  std::uint64_t run(const VertexSet& sources, const K& kernel,
                    const TraverseOptions& options = {}) {
    if constexpr (Kernel<K>) {
      graph_.storage().require_own_arrays(kernel);
      const detail::RunConfig config = configure(sources, options);
      if (workers_ != nullptr) workers_->require_same(options);
      const bool takes_steps =
          workers_ == nullptr || config.continues || detail::asks_for_steps(options);
      // Should the run throw, the buffers are in no known state.
      is_open_ = false;
      last_ = {};
      last_ =
          takes_steps ? take_steps(kernel, config, options) : run_ahead(kernel, config, options);
      is_open_ = last_.steps == options.max_steps;
    }
    return last_.steps;
  }

  /// A copy of the frontier that the last run stopped at: the sources to go on from.
  VertexSet frontier() const {
    return workspace_->copy_frontier(graph_, last_.frontier_side, last_.frontier_size);
  }

  /// Makes the next run start a new search. All ranks call it, but it does not communicate.
  void reset() { is_open_ = false; }

 private:
  static constexpr bool may_run_ahead() {
    return detail::cpu_backend && detail::RunsAhead<K> &&
           sizeof(detail::MessageOf<K>) <= detail::longest_message_ahead;
  }

  void make_room_for_steps() {
    workspace_->make_room(graph_, detail::BufferRequirements::of<K>(graph_));
  }

  detail::BucketQueue first_bucket() const {
    const std::uint64_t ranks = graph_.comm().size();
    // Around hubs a frontier grows too suddenly for the last bucket to say anything of the next.
    const std::uint32_t least_arcs =
        graph_.storage().space->has_hubs ? 0 : detail::tuning::least_arcs_per_step;
    return {std::uint64_t{1} << detail::fraction_bits<K>, graph_.connected_vertex_count() / ranks,
            graph_.arc_count() / ranks, least_arcs};
  }

  detail::RunConfig configure(const VertexSet& sources, const TraverseOptions& options) const {
    const detail::PlannerInputs inputs{.vertices = graph_.vertex_count(),
                                       .connected_vertices = graph_.connected_vertex_count(),
                                       .arcs = graph_.arc_count(),
                                       .rows = graph_.storage().out.lengths,
                                       .grid = graph_.grid_shape(),
                                       .forced = options.direction,
                                       .visits_once = detail::VisitsOnce<K>,
                                       .looks_at_edges = detail::LooksAtEdges<K>,
                                       .least_pull_cost = detail::tuning::least_pull_cost};
    return {.sources = sources.members(graph_),
            .planner = detail::LevelPlanner(inputs),
            .max_steps = options.max_steps,
            .buckets = is_open_ ? last_.buckets : first_bucket(),
            .continues = is_open_,
            .has_clean_accumulators = last_.has_clean_accumulators && !detail::Monotone<K>,
            // A hook reads a list, and so do other ranks of a grid row.
            .may_pull_into_bits = graph_.grid_shape().columns == 1 && !options.before_step,
            .may_relay = relays_messages(graph_, options) && !is_open_};
  }

  detail::RunEnd run_ahead(const K& kernel, const detail::RunConfig& config,
                           const TraverseOptions& options) {
    detail::RunEnd end;
    if constexpr (may_run_ahead()) {
      end.steps = workers_->run([&] {
        detail::run_phase<detail::RunAhead>(workers_, options.pool_chunks,
                                            detail::Workspace::graph_view(graph_), kernel,
                                            config.sources);
      });
    }
    return end;
  }

  detail::RunEnd take_steps(const K& kernel, const detail::RunConfig& config,
                            const TraverseOptions& options) {
    using namespace detail;
    if (workers_ != nullptr) make_room_for_steps();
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
  detail::Workers* workers_ = nullptr;  // The workspace's, if the kernel can run ahead.
  bool is_open_ = false;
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
