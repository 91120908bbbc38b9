#pragma once

// Gives the columns of a table their roles.

#include <string>

#include "brink/io/read.hpp"
#include "io/text/detect/doubts.hpp"

namespace brink::io {

/// The part of a table that detection sees.
struct TableSample {
  Columns data;                    ///< The rows below the header.
  std::vector<std::string> names;  ///< Of the columns, or empty.
  bool names_are_comment = false;  ///< They come from a comment, and not from a header row.
  std::size_t width = 0;
  char separator = blanks;
};

/// The ends that the options, the names or else the position give. Throws BadLine for an option
/// that names no column.
EndsGuess choose_ends(const TableSample& sample, const ReadOptions& options,
                      const EdgeTable* earlier);

/// The whole schema for these ends. Throws BadLine as `choose_ends` does.
EdgeTable choose_schema(const TableSample& sample, Ends ends, const ReadOptions& options);

/// Whether the sample shows a weight. A dictionary may lack it.
bool shows_weights(const TableSample& sample, const EdgeTable& table);

/// For people: "columns from and to, weights from column cost".
std::string describe_columns(const TableSample& sample, const EdgeTable& table,
                             const ReadOptions& options);

}  // namespace brink::io
