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
  std::size_t buffer_bytes = std::size_t{1} << 18;  ///< Text that a thread takes at a time.
  std::string vertices{};  ///< A table whose first column lists vertices, with an edge or without.
  bool reverse = false;    ///< Turns every arc around.
  bool literal_ids = false;  ///< Takes NA, NULL, and 2.0 beside 2, as names.
  /// The threads of a rank that read a file. With 0, `read_graph` takes one, and `read_or_generate`
  /// as many as Kokkos has on the host.
  int threads = 0;
};

std::vector<std::string> input_formats();

/// The files that `paths` stand for: each folder is replaced by the shards in it.
std::vector<std::string> input_files(const std::vector<std::string>& paths);

/// Collective. Reads one file, or several shards of one graph, or a folder of them. "-" is standard
/// input.
GraphInput read_graph(const Comm& comm, const std::vector<std::string>& paths,
                      const ReadOptions& options = {});

struct IdList {
  std::vector<std::string> ids;
  std::vector<std::uint64_t> lines;  ///< Of each id, for messages.
};

/// Collective. The ids in the first column of a table, with or without a header, on every rank.
/// Of Brink's own results it takes the column `vertex`, and leaves any guard apostrophe in place.
IdList read_id_list(const Comm& comm, const std::string& path);

}  // namespace brink
