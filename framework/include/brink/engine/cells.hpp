#pragma once

// A cell is a few hundred vertices that lie close together. Where ids are in no useful order,
// storing a mesh or road network cell by cell saves most of a search's cache misses and messages.

#include "brink/graph/graph.hpp"

namespace brink {

/// Collective. Whether `store_in_cells` would save more time than it takes, in a job that costs as
/// much as so many breadth-first `searches`.
bool cells_pay(const Graph& graph, double searches);

/// Collective. Replaces the graph by one with the same ids and numbers, stored cell by cell.
/// Earlier vertex arrays, sets and `GlobalVertex` values do not serve it. A graph with hubs, or on
/// a grid of several columns, stays as it is.
void store_in_cells(Graph& graph);

}  // namespace brink
