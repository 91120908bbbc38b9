#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "brink/graph/detail/csr.hpp"
#include "brink/graph/detail/local_indexing.hpp"
#include "brink/graph/detail/process_grid.hpp"
#include "brink/graph/numbering.hpp"
#include "brink/graph/weight_summary.hpp"
#include "brink/io/graph_input.hpp"

namespace brink::detail {

/// What a graph shares with its `reversed()` and `both_ways()` forms.
struct VertexSpace {
  GraphTag tag;
  ProcessGrid grid;
  Reading reading;
  Dictionary ids;
  WeightSummary weights;
  Numbering numbering = {};
  LocalIndexing indexing = {};
  std::vector<std::uint32_t> owned_by_rank = {};
  std::uint64_t vertices = 0;
  std::uint64_t connected_vertices = 0;  ///< Those with an arc.
  bool has_hubs = false;  ///< If so, each rank's vertices are in the order of falling degree.
  /// The engine's buffers, kept from one traversal to the next.
  mutable std::shared_ptr<void> workspace = {};
  /// See `one_array`.
  mutable struct KeptArray {
    std::shared_ptr<std::byte> memory;
    std::size_t bytes;  ///< For each rank.
  } kept_array = {};

  /// Whether neighbours have local indices close together.
  bool has_locality() const {
    return numbering.has_cells || (numbering.partition.has_long_blocks() && !has_hubs);
  }

  /// Throws an InputError if `v` would index out of bounds.
  void require_vertex(GlobalVertex v) const {
    const std::uint64_t owner = static_cast<std::uint64_t>(v) / indexing.stride;
    if (owner >= owned_by_rank.size() || indexing.index(v) >= owned_by_rank[owner]) {
      throw InputError("a GlobalVertex belongs to another graph");
    }
  }
};

/// What one rank holds of a Graph.
struct GraphStorage {
  std::shared_ptr<const VertexSpace> space;
  LocalCsr out;  ///< Row u lists the targets of u's arcs.
  LocalCsr in;   ///< Row v lists the sources of the arcs into v.

  const ProcessGrid& grid() const { return space->grid; }
  const LocalIndexing& indexing() const { return space->indexing; }

  /// Throws an InputError if `holder` is, or has, a vertex array of another graph.
  template <class Holder>
  void require_own_arrays(const Holder& holder) const {
    ArrayCheck::require_arrays_of(space->tag, holder);
  }
};

}  // namespace brink::detail
