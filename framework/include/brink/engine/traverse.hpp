#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "brink/engine/detail/host_runner.hpp"
#include "brink/engine/detail/resident_runner.hpp"
#include "brink/engine/detail/workspace.hpp"
#include "brink/engine/kernel.hpp"
#include "brink/engine/options.hpp"
#include "brink/graph/lookup.hpp"

namespace brink {

/// Runs kernels of one type on one graph. Keeping one between runs makes a short run cost no more
/// than its steps, unless the kernel visits once, is monotone or has priorities.
template <class K>
class Traversal {
 public:
  /// Collective.
  explicit Traversal(Graph graph) : graph_(std::move(graph)) {
    if constexpr (check_kernel<K>()) {
      workspace_ = detail::Workspace::borrow(graph_);
      field_ = workspace_->field_for(graph_, detail::Needs::of<K>());
    }
  }

  /// Collective. Takes steps until the frontier is empty, and returns their number.
  std::uint64_t run(const VertexSet& sources, const K& kernel,
                    const TraverseOptions& options = {}) {
    if constexpr (Kernel<K>) {
      field_.counts_edges = levels_wanted();
      field_.pulls_into_bits = field_.layout.whole_rows() && !options.before_step;
      const bool resets =
          std::exchange(first_run_, false) || VisitsOnce<K> || Monotone<K> || Prioritised<K>;
      const detail::Plan plan{sources.members(),
                              {graph_, options.direction, VisitsOnce<K>, detail::LooksAtEdges<K>},
                              options.max_steps,
                              graph_.vertex_count(),
                              static_cast<std::uint32_t>(graph_.grid().shape.rows),
                              resets};
      if constexpr (may_use_threads) {
        if (graph_.comm().size() == 1 && concurrency() > 1 && !options.before_step) {
          return run_resident(kernel, plan);
        }
      }
      return run_from_host(kernel, plan, options);
    }
    return 0;
  }

 private:
  std::uint64_t run_resident(const K& kernel, const detail::Plan& plan) {
    const Region region(detail::Resident::label);
    const detail::ResidentLog log = workspace_->resident_log(field_.counts_edges);
    Crew::launch_resident<detail::Resident>(graph_.arc_count() / 8, field_, kernel, plan, log);
    return workspace_->finish_resident(log);
  }

  std::uint64_t run_from_host(const K& kernel, const detail::Plan& plan,
                              const TraverseOptions& options) {
    detail::Post& post = workspace_->post();
    if (graph_.comm().size() > 1)
      post.prepare(detail::Needs::of<K>().letter_size, options.pool_chunks);
    detail::HostRunner runner(graph_.grid(), field_, post, options);
    const std::uint64_t steps = detail::Driver(runner, field_, kernel, plan).drive();
    if constexpr (!runs_on_host) Kokkos::fence();
    return steps;
  }

  Graph graph_;
  std::shared_ptr<detail::Workspace> workspace_;
  detail::Field field_{};
  bool first_run_ = true;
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
