// The vertices go to their new owners, which sort them by cell, and the rows follow in the same
// order. Each step reads in sequence and writes to one stream for each rank or cell.

#include "graph/build/regroup.hpp"

#include <algorithm>
#include <numeric>

#include "brink/profile/region.hpp"
#include "graph/build/move_rows.hpp"
#include "graph/build/rows.hpp"
#include "graph/build/vertex_order.hpp"
#include "primitives/pages.hpp"

namespace brink::detail {
namespace {

/// Puts the vertices without arcs in one more cell, and returns the sizes of the others.
std::vector<std::uint64_t> count_members(const GraphStorage& old, const Grouping& grouping) {
  const CsrView out = old.out.view();
  const CsrView in = old.in.view();
  const auto counts = filled<std::uint64_t>("brink::cell_sizes", grouping.cells + 1, 0);
  const Atomics atomics;
  for_each_index(
      "brink::count_members", grouping.cell.size(), KOKKOS_LAMBDA(std::uint32_t i) {
        if (out.length(Row{i}) + in.length(Row{i}) == 0) grouping.cell[i] = grouping.cells;
        atomics.fetch_add(&counts[grouping.cell[i]], 1);
      });
  std::vector<std::uint64_t> sizes = to_host(counts.data(), grouping.cells);
  old.grid().all.comm().reduce(sizes, Reduction::sum);
  return sizes;
}

/// Gives each rank cells from all over the graph, so that any wavefront covers all ranks, and an
/// even share of the vertices. Those without arcs stay where they are.
std::vector<std::uint32_t> deal_cells(const Comm& comm, const std::vector<std::uint64_t>& sizes) {
  std::vector<std::uint32_t> order(sizes.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, scramble);
  const std::uint64_t share = std::reduce(sizes.begin(), sizes.end()) / comm.size() + 1;
  std::vector<std::uint32_t> owners(sizes.size() + 1, comm.rank());
  for (std::uint64_t before = 0; const std::uint32_t cell : order) {
    owners[cell] = (before + sizes[cell] / 2) / share;
    before += sizes[cell];
  }
  return owners;
}

/// Sends the vertices, and sets the new indexing.
VertexRoute route_vertices(const GraphStorage& old, const Grouping& grouping, VertexSpace& space) {
  const Region region("route");
  const auto owners = to_device<std::uint32_t>(
      "brink::cell_owners", deal_cells(space.grid.all.comm(), count_members(old, grouping)));
  const std::uint32_t* const owner = owners.data();
  const std::uint32_t* const cell = grouping.cell.data();
  VertexRoute route{Exchange(space.grid.all),
                    allocate<std::uint32_t>("brink::positions", grouping.cell.size())};
  ExchangeBuffers buffers;
  std::uint32_t* const sent = buffers.reserve<std::uint32_t>(route.position.size());
  std::uint32_t* const position = route.position.data();
  route.exchange.bucket(
      route.position.size(), KOKKOS_LAMBDA(std::uint64_t i) { return owner[cell[i]]; },
      KOKKOS_LAMBDA(std::uint64_t i, std::uint64_t place) {
        position[i] = place;
        sent[place] = cell[i];
      });
  const std::span<const std::uint32_t> arrived = route.exchange.send<std::uint32_t>(buffers);

  route.index = allocate<std::uint32_t>("brink::new_indices", arrived.size());
  const std::uint32_t* const arrived_cell = arrived.data();
  std::uint32_t* const index = route.index.data();
  CountingSort sort;
  const std::span<const std::uint64_t> starts = sort(
      EvenSlices(arrived.size(), grouping.cells + 1), grouping.cells + 1,
      KOKKOS_LAMBDA(std::uint64_t i) { return arrived_cell[i]; },
      KOKKOS_LAMBDA(std::uint64_t i, std::uint64_t place) { index[i] = place; });
  index_vertices(space, arrived.size(), starts[grouping.cells]);
  return route;
}

/// The new column at each old local index.
Array<std::uint32_t> new_columns(const VertexRoute& route, const VertexSpace& space,
                                 std::uint32_t old_stride) {
  const auto given = allocate<std::uint32_t>("brink::new_columns", route.index.size());
  const auto index = route.index;
  const LocalIndexing indexing = space.indexing;
  for_each_index(
      "brink::new_columns", given.size(),
      KOKKOS_LAMBDA(std::uint64_t i) { given[i] = indexing.column(LocalIndex{index[i]}); });
  const auto answers = allocate<std::uint32_t>("brink::new_columns", route.position.size());
  route.exchange.send_back(given.data(), answers.data());
  const auto columns = allocate<std::uint32_t>("brink::new_columns", old_stride);
  const auto position = route.position;
  for_each_index(
      "brink::order_columns", old_stride, KOKKOS_LAMBDA(std::uint64_t i) {
        columns[i] = i < position.size() ? answers[position[i]] : no_index;
      });
  return columns;
}

Numbering renumber(const Numbering& old, VertexRoute& route,
                   const Array<std::uint32_t>& new_column) {
  const auto vertex_of_slot =
      allocate<std::uint32_t>("brink::vertex_of_slot", old.index_of_slot.size());
  for_each_index(
      "brink::vertex_of_slot", old.index_of_slot.size(), KOKKOS_LAMBDA(std::uint64_t slot) {
        const std::uint32_t index = old.index_of_slot[slot];
        vertex_of_slot[slot] = index == no_index ? no_index : new_column[index];
      });
  ExchangeBuffers buffers;
  const std::uint32_t* const numbers = route.send(buffers, NumberAtIndex{old});
  const auto number_of_index =
      allocate<std::uint32_t>("brink::number_of_index", route.index.size());
  const auto index = route.index;
  for_each_index(
      "brink::number_of_index", index.size(),
      KOKKOS_LAMBDA(std::uint64_t i) { number_of_index[index[i]] = numbers[i]; });
  return {.partition = old.partition,
          .rank = old.rank,
          .has_cells = true,
          .number_of_index = number_of_index,
          .vertex_of_slot = vertex_of_slot};
}

}  // namespace

void regroup(Graph& graph, Grouping grouping) {
  const bool directed = graph.directed();
  GraphStorage old = graph.take_storage();
  const auto space = std::make_shared<VertexSpace>(VertexSpace{.tag = new_graph_tag(),
                                                               .grid = old.grid(),
                                                               .reading = old.space->reading,
                                                               .ids = old.space->ids,
                                                               .weights = old.space->weights});
  old.space->workspace.reset();
  old.out.first_neighbours = old.in.first_neighbours = {};
  release_freed_pages();
  VertexRoute route = route_vertices(old, std::exchange(grouping, {}), *space);
  Numbering old_numbering = old.space->numbering;
  const std::uint32_t old_stride = old.indexing().stride;
  old.space.reset();
  if (!directed) old.in = {};

  std::vector<LocalCsr> moved{move_rows(old.out, route, *space)};
  if (directed) moved.push_back(move_rows(old.in, route, *space));
  const auto new_column = new_columns(route, *space, old_stride);
  space->numbering = renumber(std::exchange(old_numbering, {}), route, new_column);
  route.position = route.index = {};
  for (LocalCsr& csr : moved) {
    // Now that neighbours' rows are together, most look-ups find their entry in the cache.
    translate_columns(*space, new_column, csr.columns.data(), csr.arcs);
    finish_rows(csr, *space);
  }
  Kokkos::fence();
  release_freed_pages();
  graph = {{space, moved.front(), moved.back()}, directed};
}

}  // namespace brink::detail
