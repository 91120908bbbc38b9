#include "graph/build/from_snapshot.hpp"

#include <numeric>

#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/profile/region.hpp"
#include "graph/build/placement.hpp"
#include "graph/build/slots.hpp"

namespace brink::detail {
namespace {

struct RowPiece {
  VertexNumber vertex;
  std::uint64_t length;
};

struct RowsForRank {
  std::vector<RowPiece> pieces;
  std::vector<VertexNumber> neighbours;
  std::vector<double> weights;

  void add(const RowBlock& block, std::size_t row, std::size_t first, std::size_t end) {
    if (pieces.empty() || pieces.back().vertex != block.vertices[row]) {
      pieces.push_back({block.vertices[row], 0});
    }
    pieces.back().length += end - first;
    const std::size_t before = neighbours.size();
    neighbours.resize(before + end - first);
    for (std::size_t arc = first; arc < end; ++arc)
      neighbours[before + arc - first] = block.neighbours[arc];
    if (block.weights.empty()) return;
    weights.insert(weights.end(), block.weights.begin() + first, block.weights.begin() + end);
  }
};

void pack(const VertexSpace& space, const RowBlock& block, std::vector<RowsForRank>& outgoing) {
  for (RowsForRank& rows : outgoing) {
    rows.pieces.clear();
    rows.neighbours.clear();
    rows.weights.clear();
  }
  const Placement placement(space);
  for (std::size_t row = 0, arc = 0; row < block.lengths.size(); arc += block.lengths[row++]) {
    const ArcEnd source = placement(block.vertices[row]);
    const std::size_t end = arc + block.lengths[row];
    if (space.grid.shape.columns == 1) {
      outgoing[source.grid_row].add(block, row, arc, end);
      continue;
    }
    for (std::size_t i = arc; i < end; ++i) {
      outgoing[holder(source, placement(block.neighbours[i]))].add(block, row, i, i + 1);
    }
  }
}

RowBlock send_rows(const Comm& comm, const std::vector<RowsForRank>& outgoing, bool weighted) {
  const auto arriving = [&]<class T>(std::vector<T> RowsForRank::* part) {
    return all_to_all<T>(comm, [&](int rank) { return std::span(outgoing[rank].*part); }).items;
  };
  RowBlock block;
  for (const RowPiece& piece : arriving(&RowsForRank::pieces)) {
    block.vertices.push_back(piece.vertex);
    block.lengths.push_back(piece.length);
  }
  const std::vector<VertexNumber> neighbours = arriving(&RowsForRank::neighbours);
  block.neighbours.low.reserve(neighbours.size());
  for (const VertexNumber neighbour : neighbours) block.neighbours.push_back(neighbour);
  if (weighted) block.weights = arriving(&RowsForRank::weights);
  return block;
}

/// The column of every vertex number, in a grid of one column.
Array<std::uint32_t> columns_by_number(const VertexSpace& space) {
  const Placement placement(space);
  const auto table = allocate<std::uint32_t>("brink::column_of_number", space.ids.size());
  std::uint32_t* const columns = table.data();
  for_each_index(
      "brink::column_slots", table.size(),
      KOKKOS_LAMBDA(std::uint64_t number) { columns[number] = placement(number).column_slot; });
  resolve_columns(space, columns, table.size(), ColumnForm::column);
  return table;
}

}  // namespace

void route_prepared_rows(const VertexSpace& space, std::vector<RowBlock>& blocks) {
  const Region region("route");
  const Comm& comm = space.grid.all.comm();
  const BlockCyclicPartition& partition = space.numbering.partition;
  bool misplaced = space.grid.shape.columns != 1;
  for (const RowBlock& block : blocks) {
    for (std::size_t row = 0; row < block.lengths.size() && !misplaced; ++row) {
      misplaced = static_cast<int>(partition.locate(block.vertices[row]).owner) != comm.rank();
    }
  }
  if (!comm.any(misplaced)) return;
  blocks.resize(comm.max<std::uint64_t>(blocks.size()));
  std::vector<RowsForRank> outgoing(comm.size());
  for (RowBlock& block : blocks) {
    pack(space, std::exchange(block, {}), outgoing);
    block = send_rows(comm, outgoing, space.reading.weighted);
  }
}

void count_rows(const VertexSpace& space, const std::vector<RowBlock>& blocks,
                const Array<std::uint64_t>& by_slot) {
  const Region region("count");
  const Placement placement(space);
  const Atomics atomics;
  NumberStage stage;
  Array<std::uint32_t> buffer;
  for (const RowBlock& block : blocks) {
    const NumberStage::Numbers vertices = stage(block.vertices);
    const std::uint32_t* const lengths = staged(std::span(block.lengths), buffer);
    for_each_index(
        "brink::count_rows", block.lengths.size(), KOKKOS_LAMBDA(std::uint64_t row) {
          atomics.fetch_add(&by_slot[placement(vertices[row]).row_slot], lengths[row]);
        });
  }
}

void place_rows(const VertexSpace& space, std::vector<RowBlock>& blocks,
                const Array<std::uint64_t>& cursors, const LocalCsr& csr) {
  const Region region("place");
  const Placement placement(space);
  const Atomics atomics;
  // Where vertices are few beside the arcs, each one's column is found only once.
  const bool by_number =
      space.indexing.whole_rows() && space.grid.all.comm().min(csr.arcs) > 2 * space.ids.size();
  const auto column_of_number = by_number ? columns_by_number(space) : Array<std::uint32_t>();
  const std::uint32_t* const table = column_of_number.data();
  std::uint32_t* const columns = csr.columns.data();
  const ArcWeights weights = csr.weights();
  NumberStage vertex_stage;
  NumberStage neighbour_stage;
  Array<std::uint64_t> staged_starts;
  Array<double> staged_weights;
  Array<std::uint32_t> found;
  for (RowBlock& block : blocks) {
    const NumberStage::Numbers neighbours = neighbour_stage(block.neighbours);
    const std::uint64_t arcs = block.neighbours.size();
    grow(found, "brink::row_columns", arcs);
    std::uint32_t* const listed = found.data();
    if (by_number) {
      for_each_index(
          "brink::neighbour_columns", arcs,
          KOKKOS_LAMBDA(std::uint64_t arc) { listed[arc] = table[neighbours.low[arc]]; });
    } else {
      for_each_index(
          "brink::neighbour_slots", arcs, KOKKOS_LAMBDA(std::uint64_t arc) {
            listed[arc] = placement(neighbours[arc]).column_slot;
          });
    }

    std::vector<std::uint64_t> host_starts(block.lengths.size() + 1);
    std::inclusive_scan(block.lengths.begin(), block.lengths.end(), host_starts.begin() + 1,
                        std::plus(), std::uint64_t{0});
    const std::uint64_t* const starts = staged<std::uint64_t>(host_starts, staged_starts);
    const NumberStage::Numbers vertices = vertex_stage(block.vertices);
    const double* const given = staged<double>(block.weights, staged_weights);
    for_each_index(
        "brink::place_rows", block.lengths.size(), KOKKOS_LAMBDA(std::uint64_t row) {
          const std::uint64_t first = starts[row];
          const std::uint64_t length = starts[row + 1] - first;
          const std::uint64_t place =
              atomics.fetch_add(&cursors[placement(vertices[row]).row_slot], length);
          for (std::uint64_t i = 0; i < length; ++i) columns[place + i] = listed[first + i];
          for (std::uint64_t i = 0; given != nullptr && i < length; ++i)
            weights.set(place + i, given[first + i]);
        });
    block = {};
  }
  if (!by_number) resolve_columns(space, columns, csr.arcs, ColumnForm::column);
}

}  // namespace brink::detail
