#include "brink/engine/detail/workspace.hpp"

#include <algorithm>

namespace brink::detail {

std::shared_ptr<Workspace> Workspace::borrow(const Graph& graph) {
  std::shared_ptr<void>& kept = graph.storage().space->workspace;
  // Ranks may drop a Traversal at different times, and must still take the same branch here.
  std::uint64_t unavailable = kept.use_count() == 1 ? 0 : 1;
  graph.storage().grid().reduce({&unavailable, 1}, Reduction::max);
  if (unavailable == 0) return std::static_pointer_cast<Workspace>(kept);
  std::shared_ptr<Workspace> made;
  graph.comm().run_and_share_errors([&] { made = std::make_shared<Workspace>(graph); });
  if (!kept) kept = made;
  return made;
}

Workspace::Workspace(const Graph& graph)
    : host_counters_("brink::host_counters"),
      run_end_("brink::run_end"),
      updates_(graph.storage().grid(), graph.storage().indexing().stride) {
  const LocalIndexing& indexing = graph.storage().indexing();
  marks_ = Bitset(indexing.column_count);
  for (Bitset& bits : frontier_bits_) bits = Bitset(indexing.column_count);
  skip_ = Bitset(indexing.row_count);
  locks_ = Bitset(Atomics().contended() ? indexing.column_count : 0);
  for (auto& list : frontier_lists_) list = filled("brink::frontier", indexing.stride, 0U);
  if (!indexing.whole_rows()) grow(row_list_, "brink::row_frontier", indexing.row_count);
  grow(arc_offsets_, "brink::arc_offsets", indexing.row_count + std::size_t{1});
  grow(slice_totals_, "brink::slice_totals", Crew::most_groups());
  grow(counter_sets_, "brink::level_counters", LevelCounters::sets);
  if (graph.comm().size() > 1) updates_.prepare(sizeof(RemoteUpdate<Sender>), 0);
}

void Workspace::make_room(const Graph& graph, const BufferRequirements& needs) {
  if (std::ranges::find(met_, needs) != met_.end()) return;
  const LocalIndexing& indexing = graph.storage().indexing();
  const std::size_t column_messages = indexing.column_count * needs.message_size;
  graph.comm().run_and_share_errors([&] {
    if (needs.combines) {
      grow(combined_, "brink::combined_messages", column_messages);
      grow(own_receivers_, "brink::own_receivers", indexing.stride);
      grow(remote_receivers_, "brink::remote_receivers", indexing.column_count - indexing.stride);
    }
    grow(segment_results_, "brink::segment_results", needs.segment_bytes);
    if (needs.has_priorities) {
      for (auto& queue : queues_) grow(queue, "brink::far_queue", indexing.stride);
      grow(queued_, "brink::queued", indexing.stride);
    }
    grow(row_list_sent_, "brink::row_frontier_messages", row_list_.size() * needs.message_size);
  });
  if (needs.sends) sent_.grow(*graph.storage().space, "brink::sent_messages", needs.message_size);
  met_.push_back(needs);
}

Workers* Workspace::workers(const Graph& graph) {
  if (!workers_) workers_ = Workers::open(graph);
  return workers_->get();
}

GraphView Workspace::graph_view(const Graph& graph) {
  const GraphStorage& storage = graph.storage();
  return {.indexing = storage.indexing(),
          .out = storage.out.view(),
          .in = storage.in.view(),
          .long_rows = storage.out.long_rows(),
          .longest_short_row = storage.out.lengths.longest_short,
          .has_hubs = storage.space->has_hubs,
          .has_locality = storage.space->has_locality()};
}

FrontierBuffers Workspace::frontier_buffers() const {
  return {.lists = {{frontier_lists_[0].data()}, {frontier_lists_[1].data()}},
          .bits = {BitmapOf<Column>(frontier_bits_[0]), BitmapOf<Column>(frontier_bits_[1])},
          .row_list = {row_list_.data()},
          .arc_offsets = arc_offsets_.data(),
          .slice_totals = slice_totals_.data(),
          .visited = BitmapOf<Column>(marks_),
          .skip = BitmapOf<Row>(skip_),
          .queues = {{queues_[0].data()}, {queues_[1].data()}, {queues_[2].data()}},
          .queued = queued_.data(),
          .counter_sets = counter_sets_.data(),
          .counts_arcs = levels_wanted()};
}

VertexSet Workspace::copy_frontier(const Graph& graph, unsigned side, std::uint32_t size) const {
  return VertexSet::copy_of({frontier_lists_[side].data(), 0, size}, graph.storage().space->tag);
}

PersistentOutput Workspace::persistent_output(bool with_levels) {
  if (with_levels) grow(levels_, "brink::levels", PersistentOutput::most_levels);
  return {run_end_.data(), with_levels ? levels_.data() : nullptr};
}

RunEnd Workspace::finish_persistent(const PersistentOutput& output) {
  wait_for_kernels();
  if (output.levels != nullptr) {
    const std::uint64_t count = min(output.end->steps, +PersistentOutput::most_levels);
    for (const LevelRecord& record : to_host(output.levels, count)) record_level(record);
  }
  return *output.end;
}

}  // namespace brink::detail
