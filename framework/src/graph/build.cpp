// The input crosses the grid twice: once to count the degrees, which fix the vertex order and the
// row offsets, and once to fill the rows. Keeping the routed arcs instead would double the memory.

#include "brink/graph/build.hpp"

#include <array>

#include "brink/graph/generators.hpp"
#include "brink/primitives/scan.hpp"
#include "brink/profile/region.hpp"
#include "graph/home_rows.hpp"
#include "graph/router.hpp"
#include "graph/rows.hpp"
#include "graph/survey.hpp"
#include "graph/vertex_order.hpp"

namespace brink {
namespace {

using detail::HubOrder;
using detail::RoutedArcs;
using detail::Router;

/// The out-arcs or the in-arcs while they are built.
struct Side {
  Array<std::uint64_t> by_slot;  // For each row, first its length and then its next free place.
  Adjacency adjacency;
};

enum class Pass { count, fill };

/// Calls `take(side, arcs)` for all the arcs that belong on this rank.
template <class Take>
void route_input(const Comm& comm, Router& router, GraphInput& input, std::vector<Side>& sides,
                 Pass pass, Take take) {
  const bool with_weights = pass == Pass::fill && input.reading.weighted;
  input.edges.resize(comm.max<std::uint64_t>(input.edges.size()));
  for (EdgeBlock& block : input.edges) {
    router.load(block);
    take(sides.front(), router.route(false, with_weights));
    take(sides.back(), router.route(true, with_weights));
    if (pass == Pass::fill) block = {};
  }
}

void count_arcs(Side& side, const RoutedArcs routed) {
  const Region region("count");
  const Atomics atomics;
  std::uint64_t* const lengths = side.by_slot.data();
  for_each_index(
      "brink::count_arcs", routed.count,
      KOKKOS_LAMBDA(std::uint64_t i) { atomics.fetch_add(lengths + routed.arcs[i].row, 1); });
}

Array<std::uint64_t> own_degrees(const Grid& grid, const std::vector<Side>& sides,
                                 std::uint32_t slots) {
  const auto degrees = grid.row.sum_segments(sides.front().by_slot.data(), slots);
  if (sides.size() == 1) return degrees;
  const auto in_degrees = grid.row.sum_segments(sides.back().by_slot.data(), slots);
  for_each_index(
      "brink::add_degrees", slots,
      KOKKOS_LAMBDA(std::uint64_t slot) { degrees[slot] += in_degrees[slot]; });
  return degrees;
}

/// For each slot of the line's ranks, its vertex's place under `order`, or `no_index`.
Array<std::uint32_t> slot_table(const GridLine& line, const VertexSpace& space, bool as_keys) {
  const auto index_of_slot = space.numbering.index_of_slot;
  const std::uint64_t slots = index_of_slot.size();
  const std::uint32_t rank = line.comm().rank();
  const HubOrder order{static_cast<std::uint32_t>(line.size()), space.layout.stride};
  const auto table = allocate<std::uint32_t>("brink::slot_table", slots * line.size());
  for_each_index(
      "brink::slot_table", slots, KOKKOS_LAMBDA(std::uint64_t slot) {
        const std::uint32_t index = index_of_slot[slot];
        const std::uint32_t place = as_keys ? order.key(rank, index) : rank * order.stride + index;
        table[rank * slots + slot] = index == no_index ? no_index : place;
      });
  line.share_segments(table.data(), slots, slots);
  return table;
}

void lay_out_rows(Side& side, const VertexSpace& space, const Array<std::uint32_t>& row_of_slot) {
  const std::uint64_t row_count = space.layout.row_count;
  side.adjacency.offsets = filled<std::uint64_t>("brink::offsets", row_count + 1, 0);
  std::uint64_t* const offsets = side.adjacency.offsets.data();
  std::uint64_t* const by_slot = side.by_slot.data();
  for_each_index(
      "brink::row_lengths", row_of_slot.size(), KOKKOS_LAMBDA(std::uint64_t slot) {
        if (by_slot[slot] != 0) offsets[row_of_slot[slot]] = by_slot[slot];
      });
  side.adjacency.arcs = scan_offsets(
      "brink::row_offsets", offsets, row_count,
      KOKKOS_LAMBDA(std::uint64_t row) { return offsets[row]; });
  for_each_index(
      "brink::row_cursors", row_of_slot.size(), KOKKOS_LAMBDA(std::uint64_t slot) {
        if (by_slot[slot] != 0) by_slot[slot] = offsets[row_of_slot[slot]];
      });
  detail::allocate_arcs(side.adjacency, space);
}

void place_arcs(Side& side, const RoutedArcs routed, const std::uint32_t* column_of_slot) {
  const Region region("place");
  const Atomics atomics;
  std::uint64_t* const cursors = side.by_slot.data();
  std::uint32_t* const columns = side.adjacency.columns.data();
  const ArcWeights weights = side.adjacency.weights();
  for_each_index(
      "brink::place_arcs", routed.count, KOKKOS_LAMBDA(std::uint64_t i) {
        constexpr std::uint64_t lookahead = 24;
        if (runs_on_host && !atomics.contended() && i + 2 * lookahead < routed.count) {
          prefetch(cursors + routed.arcs[i + 2 * lookahead].row);
          prefetch(column_of_slot + routed.arcs[i + lookahead].column);
          prefetch(columns + cursors[routed.arcs[i + lookahead].row]);
        }
        const std::uint64_t place = atomics.fetch_add(cursors + routed.arcs[i].row, 1);
        columns[place] = column_of_slot[routed.arcs[i].column];
        if (routed.weights != nullptr) weights.set(place, routed.weights[i]);
      });
}

std::uint32_t checked_slots(const VertexSpace& space) {
  const std::uint64_t slots = space.numbering.dealing.slots(space.ids.size());
  const GridShape shape = space.grid.shape;
  if ((slots + word_bits) * greater(shape.rows, shape.columns) >= no_index) {
    throw InputError(space.reading.name + ": " + std::to_string(space.ids.size()) +
                     " vertices are too many for a " + shape.text() +
                     " grid, whose rows and columns hold under 2^32 each: use a squarer grid");
  }
  return slots;
}

/// Orders the vertices and lays out the rows, once the sides hold the length of each.
void lay_out(VertexSpace& space, std::vector<Side>& sides, std::uint32_t slots) {
  detail::order_vertices(space, own_degrees(space.grid, sides, slots));
  const Region region("offsets");
  const auto row_of_slot = slot_table(space.grid.row, space, false);
  for (Side& side : sides) lay_out_rows(side, space, row_of_slot);
}

void build_from_edges(VertexSpace& space, GraphInput& input, std::vector<Side>& sides,
                      std::uint32_t slots) {
  const Grid& grid = space.grid;
  {
    Router router(grid, space.numbering.dealing, slots);
    route_input(grid.all.comm(), router, input, sides, Pass::count, count_arcs);
    lay_out(space, sides, slots);
    const auto key_of_slot = slot_table(grid.column, space, true);
    route_input(
        grid.all.comm(), router, input, sides, Pass::fill,
        [&](Side& side, RoutedArcs routed) { place_arcs(side, routed, key_of_slot.data()); });
  }
  const HubOrder order{static_cast<std::uint32_t>(grid.shape.rows), space.layout.stride};
  for (Side& side : sides) detail::sort_and_merge(side.adjacency, order);
}

void build_from_rows(VertexSpace& space, PreparedRows& prepared, std::vector<Side>& sides,
                     std::uint32_t slots) {
  const std::array rows{&prepared.out, &prepared.in};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    detail::bring_rows_home(space.grid, space.numbering.dealing, *rows[i], space.reading.weighted);
    detail::count_rows(space, *rows[i], sides[i].by_slot);
  }
  lay_out(space, sides, slots);
  const auto column_of_slot = slot_table(space.grid.column, space, false);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    detail::place_rows(space, *rows[i], sides[i].by_slot, column_of_slot, sides[i].adjacency);
  }
}

}  // namespace

Graph build_graph(const Comm& comm, GraphInput input, const BuildOptions& options) {
  const Region region("build");
  const auto space = std::make_shared<VertexSpace>(VertexSpace{
      .grid = Grid(comm, options),
      .reading = input.reading,
      .ids = input.ids,
      .weights = detail::summarise_weights(comm, input),
      .numbering =
          {detail::choose_dealing(comm, input), static_cast<std::uint32_t>(comm.rank()), {}, {}},
      .layout = {},
      .workspace = {}});
  const Grid& grid = space->grid;
  const std::uint32_t slots = checked_slots(*space);

  std::vector<Side> sides(input.reading.directed ? 2 : 1);
  comm.agree([&] {
    for (Side& side : sides) {
      side.by_slot = filled<std::uint64_t>("brink::by_slot", slots * grid.row.size(), 0);
    }
  });
  if (input.prepared) {
    build_from_rows(*space, *input.prepared, sides, slots);
  } else {
    build_from_edges(*space, input, sides, slots);
  }
  for (Side& side : sides) side.by_slot = {};
  for (Side& side : sides) detail::finish_rows(side.adjacency, *space);
  Kokkos::fence();
  return {space, sides.front().adjacency, sides.back().adjacency, input.reading.directed};
}

Graph load_graph(const Comm& comm, const std::string& path, const ReadOptions& reading,
                 const BuildOptions& building) {
  return build_graph(comm, read_or_generate(comm, {path}, reading), building);
}

}  // namespace brink
