#include "graph/router.hpp"

#include <numeric>

#include "brink/primitives/group_by_key.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

/// Where the arc between two seats lies on the grid.
struct Placement {
  const Seat* ends;
  unsigned source_end;
  std::uint32_t grid_rows;
  std::uint32_t slots;
  Divider by_grid_rows{grid_rows};

  KOKKOS_FUNCTION std::uint32_t grid_column(Seat seat) const {
    return by_grid_rows.quotient(seat.owner);
  }
  KOKKOS_FUNCTION std::uint32_t grid_row(Seat seat) const {
    return seat.owner - grid_column(seat) * grid_rows;
  }
  KOKKOS_FUNCTION Seat source(std::uint64_t edge) const { return ends[2 * edge + source_end]; }
  KOKKOS_FUNCTION Seat target(std::uint64_t edge) const { return ends[2 * edge + 1 - source_end]; }

  /// The rank that holds the arc.
  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t edge) const {
    return grid_column(target(edge)) * grid_rows + grid_row(source(edge));
  }
  KOKKOS_FUNCTION SlotArc arc(std::uint64_t edge) const {
    return {grid_column(source(edge)) * slots + source(edge).slot,
            grid_row(target(edge)) * slots + target(edge).slot};
  }
};

struct PackArc {
  Placement placement;
  SlotArc* arcs;
  const double* weights;
  double* packed_weights;

  KOKKOS_FUNCTION void operator()(std::uint64_t edge, std::uint64_t position) const {
    arcs[position] = placement.arc(edge);
    if (weights != nullptr) packed_weights[position] = weights[edge];
  }
  KOKKOS_FUNCTION void operator()(std::uint64_t edge) const { (*this)(edge, edge); }
};

void seat_numbers(Dealing dealing, const std::uint32_t* low, const std::uint32_t* high,
                  std::uint64_t count, Seat* seats) {
  for_each_index(
      "brink::seat_numbers", count, KOKKOS_LAMBDA(std::uint64_t i) {
        seats[i] = dealing.seat(high == nullptr ? low[i] : std::uint64_t{high[i]} << 32 | low[i]);
      });
}

}  // namespace

Router::Router(const Grid& grid, Dealing dealing, std::uint32_t slots)
    : grid_(grid), dealing_(dealing), slots_(slots) {}

void Router::seat(const NumberList& numbers, Array<Seat>& seats) {
  grow(seats, "brink::seats", numbers.size());
  seat_numbers(dealing_, staged(std::span(numbers.low), low_halves_),
               staged(std::span(numbers.high), high_halves_), numbers.size(), seats.data());
}

void Router::load(const EdgeBlock& block) {
  edges_ = block.size();
  weights_ = block.weights;
  seat(block.ends, ends_);
}

void Router::load(const RowBlock& block) {
  edges_ = block.neighbours.size();
  weights_ = block.weights;
  seat(block.vertices, row_seats_);
  seat(block.neighbours, neighbour_seats_);
  grow(ends_, "brink::seats", 2 * edges_);
  std::vector<std::uint64_t> host_starts(block.lengths.size() + 1);
  std::inclusive_scan(block.lengths.begin(), block.lengths.end(), host_starts.begin() + 1);
  const std::uint64_t* const starts = staged<std::uint64_t>(host_starts, cursors_);
  const Seat* const rows = row_seats_.data();
  const Seat* const neighbours = neighbour_seats_.data();
  Seat* const ends = ends_.data();
  for_each_index(
      "brink::expand_rows", block.lengths.size(), KOKKOS_LAMBDA(std::uint64_t row) {
        for (std::uint64_t edge = starts[row]; edge < starts[row + 1]; ++edge) {
          ends[2 * edge] = rows[row];
          ends[2 * edge + 1] = neighbours[edge];
        }
      });
}

RoutedArcs Router::route(bool reverse, bool with_weights) {
  const Region region("route");
  const int ranks = grid_.all.size();
  grow(outgoing_, "brink::outgoing_arcs", edges_);
  grow(outgoing_weights_, "brink::outgoing_weights", with_weights ? edges_ : 0);
  const Placement placement{ends_.data(), reverse ? 1U : 0U,
                            static_cast<std::uint32_t>(grid_.shape.rows), slots_};
  const PackArc pack{placement, outgoing_.data(),
                     with_weights ? staged(weights_, staged_weights_) : nullptr,
                     outgoing_weights_.data()};
  if (ranks == 1) {
    for_each_index("brink::pack_arcs", edges_, pack);
    return {outgoing_.data(), with_weights ? outgoing_weights_.data() : nullptr, edges_};
  }

  const std::vector<std::uint64_t> starts = group_by_key(edges_, ranks, placement, pack, cursors_);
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
