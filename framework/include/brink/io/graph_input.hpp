#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "brink/io/detail/edge_block.hpp"
#include "brink/io/dictionary.hpp"

namespace brink {

/// How an input was understood. All ranks hold the same.
struct Reading {
  std::string name;    ///< The file or generator, for messages.
  std::string format;  ///< For people: "CSV, columns Source and Target, one header row".
  bool directed = true;
  std::string direction_reason;  ///< Follows "because": "the banner says symmetric".
  bool weighted = false;         ///< Whether the blocks carry weights.
  std::uint64_t edges = 0;       ///< Input edges on all ranks, loops and repeats included.
  bool has_weights = false;      ///< Whether the input has weights, read or not.
};

/// One rank's share of a graph that has been read but not built.
struct GraphInput {
  Reading reading;
  Dictionary ids;
  std::vector<detail::EdgeBlock> edges;          ///< An undirected edge needs listing only once.
  std::optional<detail::PreparedRows> prepared;  ///< From a snapshot, in place of `edges`.
};

/// A copy of this rank's edges, whichever of the two forms they have.
std::vector<detail::EdgeBlock> copy_edges(const GraphInput& input);

/// Turns every arc around. An undirected graph stays as it is.
void reverse_arcs(GraphInput& input, int threads = 1);

}  // namespace brink
