#pragma once

// Turns the ids that the parsers stored into vertex numbers.

#include <optional>
#include <span>
#include <vector>

#include "brink/io/graph_input.hpp"
#include "io/ids/edge_sink.hpp"
#include "io/ids/id_validation.hpp"

namespace brink::io {

struct ParsedIds {
  std::vector<EdgeSink*> edges;
  std::vector<EdgeSink*> vertices;  ///< Listed apart from the edges, each as a loop.
  std::optional<IdSpan> range;      ///< Ids that are all vertices, unless some id lies outside.
  IdOrigin origin;
  bool is_literal = false;  ///< Whether names that look like damaged numbers are let through.
};

/// The blocks of all `sinks`, in order.
std::vector<EdgeBlock> take_all_blocks(std::span<EdgeSink* const> sinks, int threads);

/// Collective. Empties the sinks, and sets the ids and the edges of `graph`.
void number_ids(const Comm& comm, const ParsedIds& parsed, int threads, GraphInput& graph);

}  // namespace brink::io
