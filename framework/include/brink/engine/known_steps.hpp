#pragma once

#include "brink/engine/detail/phases/known_receivers.hpp"
#include "brink/engine/traverse.hpp"

namespace brink {

/// Takes single steps whose receivers are known, as when replaying the frontiers of a search. On
/// one node that costs much less than a step of a Traversal.
template <class K>
class KnownSteps {
 public:
  static_assert(detail::Sends<K> && detail::Wants<K> && !detail::VisitsOnce<K> &&
                    !detail::LooksAtEdges<K> && !detail::Prioritised<K> && !detail::RunsAhead<K>,
                "known steps need a kernel with `send`, `wants` and a `Combine`, that ignores "
                "weights and order");

  /// Collective.
  explicit KnownSteps(const Graph& graph) : traversal_(graph) {
    if (!reads_in_place()) return;
    detail::fill_own_columns(graph, buffers().messages.sent,
                             identity_of<typename K::Combine, typename K::Message>());
  }

  /// Collective. `receivers` must be the vertices that the kernel `wants`. One that gets no message
  /// may `receive` the identity. What `receive` returns is not used.
  void run(const VertexSet& senders, const VertexSet& receivers, const K& kernel) {
    if (!reads_in_place()) {
      traversal_.run(senders, kernel, {.max_steps = 1});
      return;
    }
    const Graph& graph = traversal_.graph_;
    graph.storage().require_own_arrays(kernel);
    const Comm& comm = graph.storage().grid().column.comm();
    const detail::BuffersOf<K> all = buffers();
    detail::run_phase<detail::PublishMessages>(all, kernel, senders.members(graph), false);
    comm.barrier();
    detail::run_phase<detail::GatherMessages>(all, kernel, receivers.members(graph));
    comm.barrier();
    detail::run_phase<detail::PublishMessages>(all, kernel, senders.members(graph), true);
  }

 private:
  detail::BuffersOf<K> buffers() const {
    return traversal_.workspace_->template buffers_for<K>(traversal_.graph_);
  }

  bool reads_in_place() const {
    return detail::rows_suit_one_thread(traversal_.graph_) &&
           (traversal_.graph_.comm().size() == 1 || traversal_.workspace_->shares_messages());
  }

  Traversal<K> traversal_;
};

}  // namespace brink
