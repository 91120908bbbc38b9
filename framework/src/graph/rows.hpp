#pragma once

// The steps that turn scattered arcs into a finished Adjacency.

#include <cstdint>

#include "brink/graph/graph.hpp"
#include "graph/slots.hpp"

namespace brink::detail {

/// Collective. Makes room for `adjacency.arcs` columns and, if the graph has them, weights.
void allocate_arcs(Adjacency& adjacency, const VertexSpace& space);

/// Sorts rows of keys, merges repeats into the lightest, and turns the keys into columns.
void sort_and_merge(Adjacency& adjacency, HubOrder order);

/// Collective. Fills in the heads and the longest row.
void finish_rows(Adjacency& adjacency, const VertexSpace& space);

}  // namespace brink::detail
