#pragma once

#include <string_view>

#include "brink/io/output_file.hpp"
#include "brink/io/read.hpp"
#include "io/bytes/input.hpp"

namespace brink::io {

/// Its line break and end-of-file byte show a transfer that treated the file as text.
inline constexpr std::string_view snapshot_magic =
    "\x89"
    "BRINK\r\n";

// All are collective. The readers leave it to their caller to note an overridden direction.

GraphInput read_snapshot(Input& input, const ReadOptions& options);
void write_snapshot(const Comm& comm, const GraphInput& graph, OutputFile& file);

/// The GAP benchmark suite's .sg, or with `has_weights` its .wsg.
GraphInput read_gap(Input& input, const ReadOptions& options, bool has_weights);

}  // namespace brink::io
