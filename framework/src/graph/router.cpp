#include "graph/router.hpp"

#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

/// Lists the edges as arcs, and after them their reverses.
struct SeatEdges {
  Placement placement;
  std::uint64_t edges;
  SlotArc* arcs;
  std::uint32_t* holders;

  template <class Number>
  KOKKOS_FORCEINLINE_FUNCTION void seat(std::uint64_t i, Number source, Number target) const {
    const ArcEnd u = placement(source);
    const ArcEnd v = placement(target);
    arcs[i].row = u.row_slot;
    arcs[i].column = v.column_slot;
    arcs[edges + i].row = v.row_slot;
    arcs[edges + i].column = u.column_slot;
    holders[i] = holder(u, v);
    holders[edges + i] = holder(v, u);
  }
};

#if defined(__x86_64__) && !defined(KOKKOS_ENABLE_CUDA)
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
void seat_by_vectors(const SeatEdges list, const std::uint32_t* ends, std::uint64_t first, std::uint64_t end) {
  for (std::uint64_t i = first; i < end; ++i) list.seat(i, ends[2 * i], ends[2 * i + 1]);
}

void seat_edges(const SeatEdges list, const NumberStage::Numbers ends, std::uint64_t first) {
  const Region region("route");
  if (runs_on_host && ends.high == nullptr) {
    constexpr std::uint64_t run = 4096;
    return for_each_on_host("brink::seat_edges", divide_up(list.edges, run), [=](std::uint64_t n) {
      seat_by_vectors(list, ends.low + 2 * first, n * run, lesser((n + 1) * run, list.edges));
    });
  }
  for_each_index(
      "brink::seat_edges", list.edges, KOKKOS_LAMBDA(std::uint64_t i) {
        list.seat(i, ends[2 * (first + i)], ends[2 * (first + i) + 1]);
      });
}

struct PackRow {
  const SlotArc* arcs;
  std::uint32_t* rows;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint64_t position) const {
    prefetch_to_write(rows + position + 32);
    rows[position] = arcs[i].row;
  }
  KOKKOS_FUNCTION void operator()(std::uint64_t i) const { (*this)(i, i); }
};

}  // namespace

Router::Router(const VertexSpace& space, std::span<const EdgeBlock> blocks)
    : ranks_(space.grid.all),
      placement_(space),
      weighted_(space.reading.weighted),
      load_size_(Crossing::load_size(ranks_)) {
  for (const EdgeBlock& block : blocks)
    longest_block_ = greater<std::uint64_t>(longest_block_, block.size());
  longest_block_ = ranks_.comm().max(longest_block_);
}

void Router::for_each_load(const EdgeBlock& block, bool with_weights, const Take<Load>& take) {
  const NumberStage::Numbers ends = stage_(block.ends);
  const double* const weights =
      with_weights ? staged<double>(block.weights, staged_weights_) : nullptr;
  for (std::uint64_t goal = 0; goal < longest_block_; goal += load_size_) {
    const std::uint64_t first = lesser<std::uint64_t>(goal, block.size());
    const std::uint64_t edges = lesser(load_size_, block.size() - first);
    grow(arcs_, "brink::loaded_arcs", 2 * edges);
    grow(holders_, "brink::holders", 2 * edges);
    seat_edges({placement_, edges, arcs_.data(), holders_.data()}, ends, first);
    for (const bool reverse : {false, true}) {
      const std::uint64_t skip = reverse ? edges : 0;
      take(reverse, {holders_.data() + skip,
                     {arcs_.data() + skip, weights != nullptr ? weights + first : nullptr, edges}});
    }
  }
}

RoutedArcs Router::send_arcs(const Load load) {
  if (ranks_.size() == 1) return load.arcs;
  const Region region("route");
  const std::uint64_t count = load.arcs.count;
  grow(arc_dock_.outgoing, "brink::outgoing", count);
  grow(weight_dock_.outgoing, "brink::outgoing", weighted_ ? count : 0);
  const PackArc pack{load.arcs, arc_dock_.outgoing.data(), weight_dock_.outgoing.data()};
  const Crossing crossing(ranks_, {load.holders, count}, pack, scratch_);
  return {crossing.carry(arc_dock_), weighted_ ? crossing.carry(weight_dock_) : nullptr,
          crossing.arriving()};
}

RoutedRows Router::send_rows(const Load load) {
  const Region region("route");
  const std::uint64_t count = load.arcs.count;
  grow(row_dock_.outgoing, "brink::outgoing", count);
  const PackRow pack{load.arcs.arcs, row_dock_.outgoing.data()};
  if (ranks_.size() == 1) {
    for_each_index("brink::pack_rows", count, pack);
    return {pack.rows, count};
  }
  const Crossing crossing(ranks_, {load.holders, count}, pack, scratch_);
  return {crossing.carry(row_dock_), crossing.arriving()};
}

void Router::route_arcs(const EdgeBlock& block, const Take<RoutedArcs>& take) {
  for_each_load(block, weighted_, [&](bool reverse, Load load) { take(reverse, send_arcs(load)); });
}

void Router::route_rows(const EdgeBlock& block, const Take<RoutedRows>& take) {
  for_each_load(block, false, [&](bool reverse, Load load) { take(reverse, send_rows(load)); });
}

}  // namespace brink::detail
