#include "graph/router.hpp"

#include <numeric>

#include "brink/primitives/group_by_key.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

struct Holder {
  Placement placement;
  const Seat* sources;  // These two take every other seat.
  const Seat* targets;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t edge) const {
    return placement.holder(sources[2 * edge], targets[2 * edge]);
  }
};

struct PackArc {
  Holder edges;
  SlotArc* arcs;
  const double* weights;
  double* packed_weights;

  KOKKOS_FUNCTION void operator()(std::uint64_t edge, std::uint64_t position) const {
    arcs[position] = {edges.placement.row_slot(edges.sources[2 * edge]),
                      edges.placement.column_slot(edges.targets[2 * edge])};
    if (weights != nullptr) packed_weights[position] = weights[edge];
  }
  KOKKOS_FUNCTION void operator()(std::uint64_t edge) const { (*this)(edge, edge); }
};

}  // namespace

Router::Router(const Grid& grid, Dealing dealing, std::uint32_t slots)
    : grid_(grid), dealing_(dealing), placement_(grid.shape, slots) {}

void Router::load(const EdgeBlock& block) {
  const Region region("route");
  edges_ = block.size();
  weights_ = block.weights;
  grow(ends_, "brink::seats", 2 * edges_ + 1);
  const NumberStage::Numbers numbers = stage_(block.ends);
  const Dealing dealing = dealing_;
  Seat* const seats = ends_.data();
  for_each_index(
      "brink::seat_numbers", 2 * edges_,
      KOKKOS_LAMBDA(std::uint64_t i) { seats[i] = dealing.seat(numbers[i]); });
}

RoutedArcs Router::route(bool reverse, bool with_weights) {
  const Region region("route");
  const int ranks = grid_.all.size();
  grow(outgoing_, "brink::outgoing_arcs", edges_);
  grow(outgoing_weights_, "brink::outgoing_weights", with_weights ? edges_ : 0);
  const Holder holder{placement_, ends_.data() + (reverse ? 1 : 0),
                      ends_.data() + (reverse ? 0 : 1)};
  const PackArc pack{holder, outgoing_.data(),
                     with_weights ? staged(weights_, staged_weights_) : nullptr,
                     outgoing_weights_.data()};
  if (ranks == 1) {
    for_each_index("brink::pack_arcs", edges_, pack);
    return {outgoing_.data(), with_weights ? outgoing_weights_.data() : nullptr, edges_};
  }

  const std::vector<std::uint64_t> starts = group_by_key(edges_, ranks, holder, pack, cursors_);
  std::vector<std::uint64_t> counts(ranks);
  for (int rank = 0; rank < ranks; ++rank) counts[rank] = starts[rank + 1] - starts[rank];
  counts = grid_.all.comm().swap_counts(counts);
  const std::uint64_t arriving = std::reduce(counts.begin(), counts.end());
  // Spare room, so that blocks of about the same size share one allocation.
  if (incoming_.size() < arriving) grow(incoming_, "brink::incoming_arcs", arriving + arriving / 4);
  grid_.all.all_to_all(outgoing_.data(), starts, incoming_.data(), counts);
  if (!with_weights) return {incoming_.data(), nullptr, arriving};
  grow(incoming_weights_, "brink::incoming_weights", incoming_.size());
  grid_.all.all_to_all(outgoing_weights_.data(), starts, incoming_weights_.data(), counts);
  return {incoming_.data(), incoming_weights_.data(), arriving};
}

}  // namespace brink::detail
