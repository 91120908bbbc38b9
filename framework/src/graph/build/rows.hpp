#pragma once

// The steps that turn scattered arcs into a finished LocalCsr.

#include <cstdint>

#include "brink/graph/graph.hpp"
#include "graph/build/slots.hpp"

namespace brink::detail {

/// Collective. Makes room for `csr.arcs` columns and, if the graph has them, weights.
void allocate_arcs(LocalCsr& csr, const VertexSpace& space);

/// Sorts rows of keys, merges repeats into the lightest, and turns the keys into columns.
void sort_and_merge(LocalCsr& csr, HubOrder order);

/// Collective. By local index, the length of each vertex's row on all ranks together.
Array<std::uint64_t> whole_row_lengths(const LocalCsr& csr, const VertexSpace& space);

/// Collective. Measures the rows, marks and splits the long ones, and copies the first neighbours.
void finish_rows(LocalCsr& csr, const VertexSpace& space);

}  // namespace brink::detail
