#include "graph/build/router.hpp"

#include "brink/graph/detail/remote_lookup.hpp"
#include "brink/profile/region.hpp"
#include "graph/build/operations.hpp"

namespace brink::detail {
namespace {

struct PlaceRow {
  /// Two cache lines on, where this bucket will soon write.
  static constexpr unsigned lookahead = 128 / sizeof(std::uint32_t);

  const SlotArc* arcs;
  std::uint32_t* rows;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint64_t position) const {
    prefetch_to_write(rows + position + lookahead);
    rows[position] = arcs[i].row;
  }
  KOKKOS_FUNCTION void operator()(std::uint64_t i) const { (*this)(i, i); }
};

}  // namespace

Router::Router(const VertexSpace& space, std::span<const EdgeBlock> blocks)
    : blocks_(blocks),
      exchange_(space.grid.all),
      alone_(space.grid.all.size() == 1),
      placement_(space),
      weighted_(space.reading.weighted),
      batch_size_(exchange_.batch_size()) {
  for (const EdgeBlock& block : blocks) {
    longest_block_ = max<std::uint64_t>(longest_block_, block.size());
  }
  longest_block_ = space.grid.all.comm().max(longest_block_);
  if (!cpu_backend) space.grid.all.comm().run_and_share_errors([&] { keep_ends_on_device(); });
}

/// Both passes read the ends, and copying them takes longer than the rest of a pass.
void Router::keep_ends_on_device() {
  constexpr std::uint64_t most = 1 << 28;  // No more room than the sort takes later.
  for (const EdgeBlock& block : blocks_) {
    if (!block.ends.high.empty() || kept_starts_.back() + block.ends.size() > most) break;
    kept_starts_.push_back(kept_starts_.back() + block.ends.size());
  }
  kept_ends_ = allocate<std::uint32_t>("brink::kept_ends", kept_starts_.back());
  for (std::size_t i = 0; i + 1 < kept_starts_.size(); ++i) {
    const std::span ends(blocks_[i].ends.low);
    copy_to_device(kept_ends_.data() + kept_starts_[i], ends.data(), ends.size_bytes());
  }
}

void Router::for_each_batch(std::size_t index, bool with_weights, const Take<Batch>& take) {
  const EdgeBlock& block = blocks_[index];
  const NumberStage::Numbers ends =
      index + 1 < kept_starts_.size()
          ? NumberStage::Numbers{kept_ends_.data() + kept_starts_[index], nullptr}
          : stage_(block.ends);
  const double* const weights =
      with_weights ? staged<double>(block.weights, staged_weights_) : nullptr;
  for (std::uint64_t goal = 0; goal < longest_block_; goal += batch_size_) {
    const std::uint64_t first = min<std::uint64_t>(goal, block.size());
    const std::uint64_t edges = min(batch_size_, block.size() - first);
    grow(arcs_, "brink::located_arcs", 2 * edges);
    grow(holders_, "brink::holders", 2 * edges);
    in_region("route", [&] {
      BuildOperations::locate_edges({placement_, edges, arcs_.data(), holders_.data()}, ends,
                                    first);
    });
    for (const bool reverse : {false, true}) {
      const std::uint64_t skip = reverse ? edges : 0;
      take(reverse, {holders_.data() + skip,
                     {arcs_.data() + skip, weights != nullptr ? weights + first : nullptr, edges}});
    }
  }
}

RoutedArcs Router::send_arcs(const Batch batch) {
  if (alone_) return batch.arcs;
  const Region region("route");
  const std::uint64_t count = batch.arcs.count;
  exchange_.bucket(count, ElementOf<std::uint32_t>{batch.holders},
                   PlaceArc{batch.arcs, arc_buffers_.reserve<SlotArc>(count),
                            weight_buffers_.reserve<double>(weighted_ ? count : 0)});
  const std::span<const SlotArc> arcs = exchange_.send<SlotArc>(arc_buffers_);
  return {arcs.data(), weighted_ ? exchange_.send<double>(weight_buffers_).data() : nullptr,
          arcs.size()};
}

RoutedRows Router::send_rows(const Batch batch) {
  const Region region("route");
  const std::uint64_t count = batch.arcs.count;
  const PlaceRow place{batch.arcs.arcs, arc_buffers_.reserve<std::uint32_t>(count)};
  if (alone_) {
    for_each_index("brink::list_rows", count, place);
    return {place.rows, count};
  }
  exchange_.bucket(count, ElementOf<std::uint32_t>{batch.holders}, place);
  const std::span<const std::uint32_t> rows = exchange_.send<std::uint32_t>(arc_buffers_);
  return {rows.data(), rows.size()};
}

void Router::route_arcs(std::size_t block, const Take<RoutedArcs>& take) {
  for_each_batch(block, weighted_,
                 [&](bool reverse, Batch batch) { take(reverse, send_arcs(batch)); });
}

void Router::route_rows(std::size_t block, const Take<RoutedRows>& take) {
  for_each_batch(block, false, [&](bool reverse, Batch batch) { take(reverse, send_rows(batch)); });
}

}  // namespace brink::detail
