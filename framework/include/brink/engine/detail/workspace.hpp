#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "brink/engine/detail/ahead/workers.hpp"
#include "brink/engine/detail/persistent_kernel.hpp"
#include "brink/engine/detail/update_exchange.hpp"
#include "brink/graph/detail/column_bytes.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {

/// What the buffers need to know of a kernel.
struct BufferRequirements {
  std::size_t message_size;
  bool combines;
  bool sends;
  bool has_priorities;
  std::size_t segment_bytes;  ///< The most on any rank.

  bool operator==(const BufferRequirements&) const = default;

  template <class K>
  static BufferRequirements of(const Graph& graph) {
    static_assert(alignof(MessageOf<K>) <= 64, "Kokkos aligns its allocations to 64 bytes");
    const std::uint64_t segments = VisitsOnce<K> ? 0 : graph.storage().in.most_segments;
    return {sizeof(MessageOf<K>), !VisitsOnce<K>, Sends<K>, Prioritised<K>,
            segments * sizeof(PartialMessage<MessageOf<K>>)};
  }
};

/// Owns the buffers of a traversal. They only ever grow, so a repeated search allocates nothing.
class Workspace {
 public:
  /// Collective. The graph's own, or a new one if a Traversal on any rank holds that.
  static std::shared_ptr<Workspace> borrow(const Graph& graph);

  explicit Workspace(const Graph& graph);

  /// Collective. Makes room for a kernel.
  void make_room(const Graph& graph, const BufferRequirements& needs);

  template <class K>
  BuffersOf<K> buffers_for(const Graph& graph) const {
    const auto typed = [](const Array<std::byte>& bytes) {
      return reinterpret_cast<MessageOf<K>*>(bytes.data());
    };
    return {graph_view(graph),
            frontier_buffers(),
            {.combined = typed(combined_),
             .has_message = BitmapOf<Column>(marks_),
             .locks = BitmapOf<Column>(locks_),
             .own_receivers = {own_receivers_.data()},
             .remote_receivers = {remote_receivers_.data()},
             .sent = reinterpret_cast<MessageOf<K>*>(sent_.data()),
             .sent_is_shared = sent_.is_shared(),
             .segment_results =
                 reinterpret_cast<PartialMessage<MessageOf<K>>*>(segment_results_.data()),
             .row_list_sent = typed(row_list_sent_)}};
  }

  /// Collective. Null where kernels cannot run ahead.
  Workers* workers(const Graph& graph);

  static GraphView graph_view(const Graph& graph);
  UpdateExchange& updates() { return updates_; }
  LevelCounters* host_counters() const { return host_counters_.data(); }

  VertexSet copy_frontier(const Graph& graph, unsigned side, std::uint32_t size) const;

  /// Runs a whole traversal as one launch.
  template <class CrewWithBarrier, class K>
  RunEnd run_persistent(const Graph& graph, const BuffersOf<K>& buffers, const K& kernel,
                        const RunConfig& config) {
    const Region region(PersistentKernel::label);
    const PersistentOutput output = persistent_output(buffers.frontier.counts_arcs);
    CrewWithBarrier::template launch_persistent<PersistentKernel>(
        graph.arc_count() / PersistentKernel::arcs_per_thread, buffers, kernel, config, output);
    return finish_persistent(output);
  }

 private:
  FrontierBuffers frontier_buffers() const;
  PersistentOutput persistent_output(bool with_levels);
  /// Waits for the persistent kernel, and passes its levels on to the profile.
  RunEnd finish_persistent(const PersistentOutput& output);

  std::vector<BufferRequirements> met_;
  Bitset marks_;  // A kernel needs either the visited set or `has_message`.
  Bitset frontier_bits_[2];
  Bitset skip_;
  Bitset locks_;
  Array<std::uint32_t> frontier_lists_[2];
  Array<std::uint32_t> row_list_;
  Array<std::uint64_t> arc_offsets_;
  Array<std::uint64_t> slice_totals_;
  Array<std::uint32_t> own_receivers_;
  Array<std::uint32_t> remote_receivers_;
  Array<std::uint32_t> queues_[BucketQueue::lists];
  Array<Queued> queued_;
  Array<LevelCounters> counter_sets_;
  Array<std::byte> combined_;
  ColumnBytes sent_;
  Array<std::byte> segment_results_;
  Array<std::byte> row_list_sent_;
  Array<LevelRecord> levels_;
  Kokkos::View<LevelCounters, HostPinnedSpace> host_counters_;
  Kokkos::View<RunEnd, HostPinnedSpace> run_end_;
  UpdateExchange updates_;
  std::optional<std::unique_ptr<Workers>> workers_;  // Unset until a kernel asks.
};

}  // namespace brink::detail
