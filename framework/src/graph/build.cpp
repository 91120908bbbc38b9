// The input crosses the grid twice: once to count the degrees, which fix the vertex order and the
// row offsets, and once to fill the rows. Keeping the routed arcs instead would double the memory.

#include "brink/graph/build.hpp"

#include <array>

#include "brink/graph/generators.hpp"
#include "brink/primitives/scan.hpp"
#include "brink/profile/region.hpp"
#include "graph/home_rows.hpp"
#include "graph/router.hpp"
#include "graph/row_counter.hpp"
#include "graph/row_filler.hpp"
#include "graph/rows.hpp"
#include "graph/survey.hpp"
#include "graph/vertex_order.hpp"

namespace brink {
namespace {

using detail::HubOrder;
using detail::RoutedArcs;
using detail::RoutedRows;
using detail::Router;
using detail::RowCounter;
using detail::RowFiller;

/// The out-arcs or the in-arcs while they are built.
struct Side {
  Array<std::uint64_t> by_slot;  // For each row, first its length and then its next free place.
  Adjacency adjacency;
};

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
  const auto row_of_slot = detail::rows_of_slots(space);
  for (Side& side : sides) lay_out_rows(side, space, row_of_slot);
}

void count_arcs(Router& router, const std::vector<EdgeBlock>& blocks,
                const std::vector<Side>& sides) {
  std::vector<RowCounter> counters;
  counters.reserve(sides.size());
  for (const Side& side : sides) counters.emplace_back(side.by_slot);
  for (const EdgeBlock& block : blocks) {
    router.route_rows(block, [&](bool reverse, RoutedRows rows) {
      (reverse ? counters.back() : counters.front()).add(rows);
    });
  }
  for (const RowCounter& counter : counters) counter.finish();
}

void fill_rows(const VertexSpace& space, Router& router, std::vector<EdgeBlock>& blocks,
               std::vector<Side>& sides) {
  std::vector<RowFiller> fillers;
  fillers.reserve(sides.size());
  for (const Side& side : sides) fillers.emplace_back(side.adjacency, side.by_slot);
  // All ranks flush together, a little before they must, so that none waits for another.
  const std::size_t spell =
      greater(blocks.size() / (RowFiller::held_part(space.reading.weighted) + 1), 1UL);
  for (std::size_t done = 1; done <= blocks.size(); ++done) {
    router.route_arcs(std::exchange(blocks[done - 1], {}), [&](bool reverse, RoutedArcs arcs) {
      (reverse ? fillers.back() : fillers.front()).add(arcs);
    });
    if (done % spell != 0 && done != blocks.size()) continue;
    for (RowFiller& filler : fillers) filler.flush();
  }
}

void build_from_edges(VertexSpace& space, std::vector<EdgeBlock>& blocks, std::vector<Side>& sides,
                      std::uint32_t slots) {
  blocks.resize(space.grid.all.comm().max<std::uint64_t>(blocks.size()));
  {
    Router router(space, blocks);
    count_arcs(router, blocks, sides);
    lay_out(space, sides, slots);
    fill_rows(space, router, blocks, sides);
  }
  const HubOrder order{static_cast<std::uint32_t>(space.grid.shape.rows), space.layout.stride};
  for (Side& side : sides) {
    side.by_slot = {};
    Adjacency& adjacency = side.adjacency;
    resolve_columns(space, adjacency.columns.data(), adjacency.arcs, detail::ColumnForm::hub_key);
    sort_and_merge(adjacency, order);
  }
}

void build_from_rows(VertexSpace& space, PreparedRows& prepared, std::vector<Side>& sides,
                     std::uint32_t slots) {
  const std::array rows{&prepared.out, &prepared.in};
  for (std::size_t i = 0; i < sides.size(); ++i) {
    detail::bring_rows_home(space, *rows[i]);
    detail::count_rows(space, *rows[i], sides[i].by_slot);
  }
  lay_out(space, sides, slots);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    detail::place_rows(space, *rows[i], std::exchange(sides[i].by_slot, {}), sides[i].adjacency);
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
    build_from_edges(*space, input.edges, sides, slots);
  }
  for (Side& side : sides) detail::finish_rows(side.adjacency, *space);
  Kokkos::fence();
  return {space, sides.front().adjacency, sides.back().adjacency, input.reading.directed};
}

Graph load_graph(const Comm& comm, const std::string& path, const ReadOptions& reading,
                 const BuildOptions& building) {
  return build_graph(comm, read_or_generate(comm, {path}, reading), building);
}

}  // namespace brink
