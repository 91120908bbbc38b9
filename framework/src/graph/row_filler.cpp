#include "graph/row_filler.hpp"

#include "brink/primitives/group_by_key.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

constexpr std::uint64_t least_bands = 256;

struct Band {
  const SlotArc* arcs;
  unsigned shift;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t i) const { return arcs[i].row >> shift; }
};

void place_at_once(const RoutedArcs routed, std::uint64_t* cursors, const Adjacency& adjacency) {
  const Region region("place");
  std::uint32_t* const columns = adjacency.columns.data();
  const ArcWeights weights = adjacency.weights();
  for_each_index(
      "brink::place_arcs", routed.count, KOKKOS_LAMBDA(std::uint64_t i) {
        const std::uint64_t place =
            Kokkos::atomic_fetch_add(cursors + routed.arcs[i].row, std::uint64_t{1});
        columns[place] = routed.arcs[i].column;
        if (routed.weights != nullptr) weights.set(place, routed.weights[i]);
      });
}

}  // namespace

RowFiller::RowFiller(const Adjacency& adjacency, const Array<std::uint64_t>& cursors)
    : adjacency_(adjacency),
      cursors_(cursors.data()),
      weighted_(adjacency.weighted()),
      band_shift_(highest_one(cursors.size() / least_bands | 1)),
      bands_((cursors.size() >> band_shift_) + 1) {}

void RowFiller::add(const RoutedArcs routed) {
  if (!runs_on_host) return place_at_once(routed, cursors_, adjacency_);
  if (starts_.back() + routed.count > held_.size()) flush();
  hold(routed);
}

void RowFiller::hold(const RoutedArcs routed) {
  const Region region("hold");
  grow(held_, "brink::held_arcs", greater(routed.count, adjacency_.arcs / held_part(weighted_)));
  grow(held_weights_, "brink::held_weights", weighted_ ? held_.size() : 0);
  const std::uint64_t before = starts_.back();
  const PackArc hold_arc{routed, held_.data() + before,
                         held_weights_.data() + (weighted_ ? before : 0)};
  const auto starts =
      group_by_key(routed.count, bands_, Band{routed.arcs, band_shift_}, hold_arc, scratch_);
  for (std::uint32_t band = 1; band <= bands_; ++band) starts_.push_back(before + starts[band]);
}

void RowFiller::flush() {
  if (starts_.size() == 1) return;
  const Region region("place");
  const SlotArc* const held = held_.data();
  const double* const held_weights = weighted_ ? held_weights_.data() : nullptr;
  std::uint64_t* const cursors = cursors_;
  std::uint32_t* const columns = adjacency_.columns.data();
  const ArcWeights weights = adjacency_.weights();
  for_each_on_host("brink::place_bands", bands_, [=, this](std::uint64_t band) {
    constexpr std::uint64_t lookahead = 16;
    for (std::uint64_t piece = band; piece + 1 < starts_.size(); piece += bands_) {
      const std::uint64_t first = starts_[piece];
      const std::uint64_t end = starts_[piece + 1];
      for (std::uint64_t i = first; i < end; ++i) {
        const std::uint64_t soon = cursors[held[lesser(i + lookahead, end - 1)].row];
        const std::uint64_t place = cursors[held[i].row]++;
        prefetch(columns + soon);
        columns[place] = held[i].column;
        if (held_weights == nullptr) continue;
        weights.prefetch(soon);
        weights.set(place, held_weights[i]);
      }
    }
  });
  starts_.resize(1);
}

}  // namespace brink::detail
