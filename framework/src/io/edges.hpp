#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "brink/io/graph_input.hpp"
#include "io/blocks.hpp"

namespace brink::io {

/// Collective. The edges on all ranks.
std::uint64_t count_edges(const Comm& comm, std::span<const EdgeBlock> blocks);

/// Adds the reverse of each edge that is not a loop, with its weight times `sign`.
void add_reverse_arcs(std::vector<EdgeBlock>& blocks, double sign = 1);

/// The arcs in `rows`, or with `each_pair_once` those that do not lead to a lower number.
EdgeBlock edges_of(const RowBlock& rows, bool each_pair_once);

/// Replaces `graph.prepared` by `graph.edges`, freeing it block by block.
void unprepare(GraphInput& graph, bool each_pair_once);

/// Collective. Moves an even share of the other ranks' blocks to rank 0, which has none.
void move_share_to_root(const Comm& comm, std::vector<EdgeBlock>& blocks);

/// The least memory that building a graph takes, on all ranks together.
double graph_bytes(std::uint64_t vertices, std::uint64_t edges, bool weighted);

/// Collective. Refuses a declared size that is too large to build.
void require_graph_memory(const Comm& comm, const std::string& name, std::uint64_t vertices,
                          std::uint64_t edges, bool weighted);

}  // namespace brink::io
