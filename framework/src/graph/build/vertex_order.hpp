#pragma once

#include "brink/graph/graph.hpp"

namespace brink::detail {

/// Collective. Gives this rank's vertices their indices, from the degree of each slot, and fills in
/// the numbering, indexing and counts of `space`. A graph with hubs is ordered by falling degree,
/// so that what a search reads most stays in cache; any other keeps the order of its ids, which
/// usually has neighbours close together. Vertices without arcs come last.
void order_vertices(VertexSpace& space, const Array<std::uint64_t>& degrees);

/// Collective. Sets the indexing and the counts, where this rank has `owned` vertices, of which the
/// first `connected` have arcs.
void index_vertices(VertexSpace& space, std::uint32_t owned, std::uint32_t connected);

}  // namespace brink::detail
