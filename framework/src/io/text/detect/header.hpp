#pragma once

// Finds where a table begins, and whether its first row names the columns.

#include <optional>
#include <span>
#include <string_view>

#include "brink/io/read.hpp"
#include "io/text/detect/column_names.hpp"
#include "io/text/detect/sample.hpp"

namespace brink::io {

/// The most rows above a table that count as its title.
inline constexpr std::size_t most_title_rows = 9;

enum class RowKind {
  header,
  edge,
  ambiguous,  ///< There is evidence that it is no edge, but not enough to skip it.
  unknown     ///< There is no evidence either way.
};

struct RowVerdict {
  RowKind kind;
  std::string_view reason;
};

/// What the first of `rows` is, if the ends of an edge are in the columns `ends`.
RowVerdict judge_first_row(std::span<const Row> rows, Ends ends, const ReadOptions& options);

/// How many of `rows` stand above the table.
std::size_t count_title_rows(std::span<const Row> rows, Ends ends, const ReadOptions& options);

/// Whether the first of `rows`, which stand below a header, has text such as units where the others
/// have numbers, and for both ends one word that is no id of theirs.
bool is_row_of_units(std::span<const Row> rows, Ends ends);

/// The number of edges, if the first row could be "VERTICES EDGES [FLAG]" or "ROWS COLUMNS
/// ENTRIES".
std::optional<std::uint64_t> edges_in_size_line(std::span<const Row> rows);

/// The column with this name, in any letter case. Throws BadLine if there are two.
std::optional<std::size_t> find_column(ColumnNames names, const std::string& name);

/// Whether a column option gives a name, and not a number.
bool is_column_name(const std::string& option);

/// Whether some column option gives one of these names.
bool options_name_any(ColumnNames names, const ReadOptions& options);

}  // namespace brink::io
