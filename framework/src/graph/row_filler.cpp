#include "graph/row_filler.hpp"

#include <array>

#include "brink/primitives/group_by_key.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

/// Below this, the cursors stay in cache without help.
constexpr std::uint64_t many_rows = 1 << 19;
constexpr std::uint64_t least_bands = 256;

struct Band {
  const SlotArc* arcs;
  unsigned shift;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t i) const { return arcs[i].row >> shift; }
};

void place_at_once(const RoutedArcs routed, std::uint64_t* cursors, const Adjacency& adjacency) {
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

/// Finds the places of a batch before it writes any, so that their cache misses overlap.
void place_in_turn(const RoutedArcs routed, std::uint64_t* cursors, const Adjacency& adjacency) {
  constexpr std::uint64_t batch = 128;
  std::uint32_t* const columns = adjacency.columns.data();
  const ArcWeights weights = adjacency.weights();
  std::array<std::uint64_t, batch> places;
  for (std::uint64_t first = 0; first < routed.count; first += batch) {
    const std::uint64_t count = lesser(batch, routed.count - first);
    const SlotArc* const arcs = routed.arcs + first;
    for (std::uint64_t i = 0; i < count; ++i) {
      places[i] = cursors[arcs[i].row]++;
      prefetch(columns + places[i]);
      prefetch(arcs + i + batch);
    }
    for (std::uint64_t i = 0; i < count; ++i) columns[places[i]] = arcs[i].column;
    if (routed.weights == nullptr) continue;
    for (std::uint64_t i = 0; i < count; ++i) weights.prefetch(places[i]);
    for (std::uint64_t i = 0; i < count; ++i) weights.set(places[i], routed.weights[first + i]);
  }
}

}  // namespace

RowFiller::RowFiller(const Adjacency& adjacency, const Array<std::uint64_t>& cursors)
    : adjacency_(adjacency),
      cursors_(cursors.data()),
      weighted_(adjacency.weighted()),
      holds_back_(runs_on_host && (concurrency() > 1 || cursors.size() >= many_rows)),
      band_shift_(highest_one(cursors.size() / least_bands | 1)),
      bands_((cursors.size() >> band_shift_) + 1) {}

void RowFiller::add(const RoutedArcs routed) {
  if (!holds_back_) {
    const Region region("place");
    return (runs_on_host ? place_in_turn : place_at_once)(routed, cursors_, adjacency_);
  }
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
  for_each_on_host("brink::place_bands", bands_, [this](std::uint64_t band) {
    for (std::uint64_t piece = band; piece + 1 < starts_.size(); piece += bands_) {
      const std::uint64_t first = starts_[piece];
      place_in_turn({held_.data() + first, weighted_ ? held_weights_.data() + first : nullptr,
                     starts_[piece + 1] - first},
                    cursors_, adjacency_);
    }
  });
  starts_.resize(1);
}

}  // namespace brink::detail
