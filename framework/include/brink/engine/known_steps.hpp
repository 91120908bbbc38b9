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
    const detail::LocalIndexing& indexing = graph.storage().indexing();
    detail::fill(buffers().messages.sent + indexing.first_own_column, indexing.stride,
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

  /// A thread takes a whole row, so with hubs a Traversal shares the work better.
  bool reads_in_place() const {
    constexpr std::uint64_t longest_row = 1024;
    const detail::GraphStorage& storage = traversal_.graph_.storage();
    return storage.indexing().whole_rows() && storage.in.lengths.longest <= longest_row &&
           (storage.grid().column.size() == 1 || traversal_.workspace_->shares_messages());
  }

  Traversal<K> traversal_;
};

}  // namespace brink
