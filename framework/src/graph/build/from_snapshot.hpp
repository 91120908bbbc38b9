#pragma once

// A snapshot's rows are whole, merged and in order, so they move and are copied as rows.

#include <vector>

#include "brink/graph/graph.hpp"

namespace brink::detail {

/// Collective. Cuts the rows at the grid's columns and sends each piece to the rank that will hold
/// it. Rows that are there already, as after saving on the same grid of one column, stay put.
void route_prepared_rows(const VertexSpace& space, std::vector<RowBlock>& blocks);

/// Adds the lengths of the rows to `by_slot`, which counts slots through the grid row.
void count_rows(const VertexSpace& space, const std::vector<RowBlock>& blocks,
                const Array<std::uint64_t>& by_slot);

/// Collective. Copies the rows to where `cursors` says, freeing each block.
void place_rows(const VertexSpace& space, std::vector<RowBlock>& blocks,
                const Array<std::uint64_t>& cursors, const LocalCsr& csr);

}  // namespace brink::detail
