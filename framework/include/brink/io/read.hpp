#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/io/graph_input.hpp"

namespace brink {

enum class Weights {
  ignore,       ///< Never looked at, so they cannot make the reading fail.
  keep,         ///< Kept if the input has them.
  non_negative  ///< As `keep`, but a negative, infinite or NaN weight is refused with its line.
};

struct ReadOptions {
  std::string format;            ///< One of `input_formats()`, or empty to tell from the file.
  std::optional<bool> directed;  ///< Overrides what the file declares.
  Weights weights = Weights::ignore;
  std::optional<bool> header;  ///< Whether an edge list's first row names its columns.
  /// Columns of an edge list, each by name or by number from 1. Empty takes the usual one.
  std::string source_column;
  std::string target_column;
  std::string weight_column;
  bool show_progress = false;                       ///< On standard error, during a long load.
  std::size_t buffer_bytes = std::size_t{1} << 18;  ///< Text that a rank takes at a time.
};

std::vector<std::string> input_formats();

/// Collective. Reads one file, or several shards of one graph; "-" is standard input.
GraphInput read_graph(const Comm& comm, const std::vector<std::string>& paths,
                      const ReadOptions& options = {});

struct IdList {
  std::vector<std::string> ids;
  std::vector<std::uint64_t> lines;  ///< Of each id, for messages.
};

/// Collective. The vertex ids in a text file, one a line, on every rank.
IdList read_id_list(const Comm& comm, const std::string& path);

}  // namespace brink
