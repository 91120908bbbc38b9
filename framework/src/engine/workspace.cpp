#include "brink/engine/detail/workspace.hpp"

#include <algorithm>

namespace brink::detail {

std::shared_ptr<Workspace> Workspace::borrow(const Graph& graph) {
  std::shared_ptr<void>& kept = graph.space().workspace;
  if (kept.use_count() == 1) return std::static_pointer_cast<Workspace>(kept);
  std::shared_ptr<Workspace> made;
  graph.comm().agree([&] {
    made = std::make_shared<Workspace>(graph.layout());
    if (graph.comm().size() > 1) made->post().prepare(sizeof(Letter<Sender>), 0);
  });
  if (!kept) kept = made;
  return made;
}

Workspace::Workspace(const Layout& layout)
    : seen_(layout.column_count),
      frontier_bits_{Bitset(layout.column_count), Bitset(layout.column_count)},
      closed_(layout.row_count),
      locks_(concurrency() > 1 ? layout.column_count : 0),
      frontier_lists_{filled("brink::frontier", layout.stride, 0U),
                      filled("brink::frontier", layout.stride, 0U)},
      row_list_(allocate<std::uint32_t>("brink::row_frontier",
                                        layout.whole_rows() ? 0 : layout.row_count)),
      frontier_offsets_(allocate<std::uint64_t>("brink::frontier_offsets", layout.row_count + 1UL)),
      slice_totals_(allocate<std::uint64_t>("brink::slice_totals", Crew::most_groups())),
      tallies_(allocate<Tally>("brink::tallies", 3)),
      steps_("brink::steps") {}

void Workspace::make_room(const Layout& layout, const Needs& needs) {
  const std::size_t column_messages = layout.column_count * needs.message_size;
  if (needs.inbox) {
    grow(inbox_, "brink::inbox", column_messages);
    grow(touched_, "brink::touched", layout.stride);
    grow(touched_elsewhere_, "brink::touched_elsewhere", layout.column_count - layout.stride);
  }
  if (needs.outbox) grow(outbox_, "brink::outbox", column_messages + needs.message_size);
  if (needs.pile) {
    for (auto& pile : piles_) grow(pile, "brink::pile", layout.stride);
    grow(piled_, "brink::piled", layout.stride);
  }
  grow(row_messages_, "brink::row_messages", row_list_.size() * needs.message_size);
}

Field Workspace::field_for(const Graph& graph, const Needs& needs) {
  const Layout& layout = graph.layout();
  if (std::ranges::find(met_, needs) == met_.end()) {
    graph.comm().agree([&] { make_room(layout, needs); });
    met_.push_back(needs);
  }
  return {.layout = layout,
          .out = graph.out().rows(),
          .in = graph.in().rows(),
          .longest_row = graph.out().longest_row,
          .seen = Bitmap(seen_),
          .frontier_bits = {Bitmap(frontier_bits_[0]), Bitmap(frontier_bits_[1])},
          .closed = Bitmap(closed_),
          .locks = Bitmap(locks_),
          .frontier_lists = {frontier_lists_[0].data(), frontier_lists_[1].data()},
          .row_list = row_list_.data(),
          .frontier_offsets = frontier_offsets_.data(),
          .slice_totals = slice_totals_.data(),
          .touched = touched_.data(),
          .touched_elsewhere = touched_elsewhere_.data(),
          .piles = {piles_[0].data(), piles_[1].data()},
          .piled = piled_.data(),
          .tallies = tallies_.data(),
          .inbox = inbox_.data(),
          .outbox = outbox_.data(),
          .row_messages = row_messages_.data(),
          .counts_edges = false,
          .pulls_into_bits = false};
}

ResidentLog Workspace::resident_log(bool with_levels) {
  if (with_levels) grow(levels_, "brink::levels", ResidentLog::most_levels);
  return {steps_.data(), with_levels ? levels_.data() : nullptr};
}

std::uint64_t Workspace::finish_resident(const ResidentLog& log) {
  ExecutionSpace().fence();
  if (log.levels != nullptr) {
    const auto records = to_host(log.levels, lesser(*log.steps, ResidentLog::most_levels));
    for (const LevelRecord& record : records) record_level(record);
  }
  return *log.steps;
}

}  // namespace brink::detail
