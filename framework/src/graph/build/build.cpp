// The input crosses the grid twice: once to count the degrees, which fix the vertex order and the
// row offsets, and once to fill the rows. Keeping the routed arcs instead would double the memory.

#include "brink/graph/build.hpp"

#include <array>

#include "brink/graph/generators.hpp"
#include "brink/primitives/scan.hpp"
#include "brink/profile/region.hpp"
#include "graph/build/from_snapshot.hpp"
#include "graph/build/input_statistics.hpp"
#include "graph/build/operations.hpp"
#include "graph/build/router.hpp"
#include "graph/build/rows.hpp"
#include "graph/build/vertex_order.hpp"

#ifdef KOKKOS_ENABLE_OPENMP
#include <omp.h>
#endif

namespace brink {

using namespace detail;

namespace {

using RowCounter = BuildOperations::RowCounter;
using RowFiller = BuildOperations::RowFiller;

/// The out-arcs or the in-arcs while they are built.
struct CsrBuilder {
  Array<std::uint64_t> by_slot;  // For each row, first its length and then its next free place.
  LocalCsr csr;
};

Array<std::uint64_t> own_degrees(const ProcessGrid& grid, const std::vector<CsrBuilder>& builders,
                                 std::uint32_t slots) {
  const auto degrees = grid.row.sum_segments(builders.front().by_slot.data(), slots);
  if (builders.size() == 1) return degrees;
  const auto in_degrees = grid.row.sum_segments(builders.back().by_slot.data(), slots);
  for_each_index(
      "brink::add_degrees", slots,
      KOKKOS_LAMBDA(std::uint64_t slot) { degrees[slot] += in_degrees[slot]; });
  return degrees;
}

void lay_out_rows(CsrBuilder& builder, const VertexSpace& space,
                  const Array<std::uint32_t>& row_of_slot) {
  const std::uint64_t row_count = space.indexing.row_count;
  builder.csr.offsets = filled<std::uint64_t>("brink::offsets", row_count + 1, 0);
  std::uint64_t* const offsets = builder.csr.offsets.data();
  std::uint64_t* const by_slot = builder.by_slot.data();
  for_each_index(
      "brink::row_lengths", row_of_slot.size(), KOKKOS_LAMBDA(std::uint64_t slot) {
        if (by_slot[slot] != 0) offsets[row_of_slot[slot]] = by_slot[slot];
      });
  builder.csr.arcs = scan_offsets(
      "brink::row_offsets", offsets, row_count,
      KOKKOS_LAMBDA(std::uint64_t row) { return offsets[row]; });
  for_each_index(
      "brink::row_cursors", row_of_slot.size(), KOKKOS_LAMBDA(std::uint64_t slot) {
        if (by_slot[slot] != 0) by_slot[slot] = offsets[row_of_slot[slot]];
      });
  allocate_arcs(builder.csr, space);
}

std::uint32_t checked_slots(const VertexSpace& space) {
  const std::uint64_t slots = space.numbering.partition.slots(space.ids.size());
  const GridShape shape = space.grid.shape;
  if ((slots + word_bits) * max(shape.rows, shape.columns) >= no_index) {
    throw InputError(space.reading.name + ": " + std::to_string(space.ids.size()) +
                     " vertices are too many for a " + shape.text() +
                     " grid, whose rows and columns hold under 2^32 each: use a squarer grid");
  }
  return slots;
}

/// Orders the vertices and lays out the rows, once the builders hold the length of each.
void lay_out(VertexSpace& space, std::vector<CsrBuilder>& builders, std::uint32_t slots) {
  order_vertices(space, own_degrees(space.grid, builders, slots));
  const Region region("offsets");
  const auto row_of_slot = rows_of_slots(space);
  for (CsrBuilder& builder : builders) lay_out_rows(builder, space, row_of_slot);
}

void count_arcs(Router& router, std::size_t blocks, const std::vector<CsrBuilder>& builders) {
  std::vector<RowCounter> counters;
  counters.reserve(builders.size());
  for (const CsrBuilder& builder : builders) counters.emplace_back(builder.by_slot);
  for (std::size_t block = 0; block < blocks; ++block) {
    router.route_rows(block, [&](bool reverse, RoutedRows rows) {
      (reverse ? counters.back() : counters.front()).add(rows);
    });
  }
  for (const RowCounter& counter : counters) counter.finish();
}

void fill_rows(const VertexSpace& space, Router& router, std::vector<EdgeBlock>& blocks,
               std::vector<CsrBuilder>& builders) {
  std::vector<RowFiller> fillers;
  fillers.reserve(builders.size());
  for (const CsrBuilder& builder : builders) fillers.emplace_back(builder.csr, builder.by_slot);
  // All ranks flush together, a little before they must, so that none waits for another.
  const std::size_t blocks_per_flush =
      max(blocks.size() / (CpuOperations::flushes_per_build(space.reading.weighted) + 1), 1UL);
  for (std::size_t done = 1; done <= blocks.size(); ++done) {
    router.route_arcs(done - 1, [&](bool reverse, RoutedArcs arcs) {
      (reverse ? fillers.back() : fillers.front()).add(arcs);
    });
    blocks[done - 1] = {};
    if (done % blocks_per_flush != 0 && done != blocks.size()) continue;
    for (RowFiller& filler : fillers) filler.flush();
  }
}

void build_from_edges(VertexSpace& space, std::vector<EdgeBlock>& blocks,
                      std::vector<CsrBuilder>& builders, std::uint32_t slots) {
  blocks.resize(space.grid.all.comm().max<std::uint64_t>(blocks.size()));
  {
    Router router(space, blocks);
    count_arcs(router, blocks.size(), builders);
    lay_out(space, builders, slots);
    fill_rows(space, router, blocks, builders);
  }
  const HubOrder order(space.grid.shape.rows, space.indexing.stride);
  for (CsrBuilder& builder : builders) {
    builder.by_slot = {};
    LocalCsr& csr = builder.csr;
    resolve_columns(space, csr.columns.data(), csr.arcs, ColumnForm::hub_key);
    sort_and_merge(csr, order);
  }
}

void build_from_rows(VertexSpace& space, PreparedRows& prepared, std::vector<CsrBuilder>& builders,
                     std::uint32_t slots) {
  const std::array rows{&prepared.out, &prepared.in};
  for (std::size_t i = 0; i < builders.size(); ++i) {
    route_prepared_rows(space, *rows[i]);
    count_rows(space, *rows[i], builders[i].by_slot);
  }
  lay_out(space, builders, slots);
  for (std::size_t i = 0; i < builders.size(); ++i) {
    place_rows(space, *rows[i], std::exchange(builders[i].by_slot, {}), builders[i].csr);
  }
}

/// Kokkos's scans and the engine's barriers wait for as many threads as Kokkos started with.
void require_all_threads() {
#ifdef KOKKOS_ENABLE_OPENMP
  const int wanted = Kokkos::OpenMP().concurrency();
  if (wanted == 1) return;
  if (omp_get_dynamic() != 0) {
    throw InputError("OpenMP may give Kokkos fewer threads than it expects: set OMP_DYNAMIC=false");
  }
  if (omp_get_thread_limit() < wanted) {
    throw InputError("Kokkos expects " + std::to_string(wanted) +
                     " threads, more than OMP_THREAD_LIMIT allows: lower OMP_NUM_THREADS to match");
  }
#endif
}

}  // namespace

Graph build_graph(const Comm& comm, GraphInput input, const BuildOptions& options) {
  const Region region("build");
  comm.run_and_share_errors(require_all_threads);
  const auto space = std::make_shared<VertexSpace>(VertexSpace{
      .tag = new_graph_tag(),
      .grid = ProcessGrid(comm, options),
      .reading = input.reading,
      .ids = input.ids,
      .weights = summarise_weights(comm, input),
      .numbering = {choose_partition(comm, input), static_cast<std::uint32_t>(comm.rank())}});
  const ProcessGrid& grid = space->grid;
  const std::uint32_t slots = checked_slots(*space);

  std::vector<CsrBuilder> builders(input.reading.directed ? 2 : 1);
  comm.run_and_share_errors([&] {
    for (CsrBuilder& builder : builders) {
      builder.by_slot = filled<std::uint64_t>("brink::by_slot", slots * grid.row.size(), 0);
    }
  });
  if (input.prepared) {
    build_from_rows(*space, *input.prepared, builders, slots);
  } else {
    build_from_edges(*space, input.edges, builders, slots);
  }
  for (CsrBuilder& builder : builders) finish_rows(builder.csr, *space);
  Kokkos::fence();
  return {{space, builders.front().csr, builders.back().csr}, input.reading.directed};
}

Graph load_graph(const Comm& comm, const std::string& path, const ReadOptions& reading,
                 const BuildOptions& building) {
  return build_graph(comm, read_or_generate(comm, {path}, reading), building);
}

}  // namespace brink
