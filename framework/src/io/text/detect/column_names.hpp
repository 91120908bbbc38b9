#pragma once

// Every column name that detection knows. Names compare in lower case, without punctuation.

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace brink::io {

using ColumnNames = std::span<const std::string>;

/// The columns of an edge's two ends.
struct Ends {
  std::size_t source;
  std::size_t target;

  bool operator==(const Ends&) const = default;
};

/// In lower case, without spaces and punctuation.
std::string plain_name(std::string_view cell);

/// The ends, if they have names that people use, such as "from" and "to" or "gene1" and "gene2".
std::optional<Ends> named_ends(ColumnNames names);

/// Ends with one letter, such as "u" and "v", after no other columns than counters and times. Such
/// a row could as well be an edge, so it is no evidence of a header.
std::optional<Ends> lettered_ends(ColumnNames names);

std::optional<std::size_t> named_weight(ColumnNames names);

/// The column that a data frame adds for its index.
bool is_index_name(std::string_view cell);
/// A column that numbers the rows, such as "id" or "link".
bool is_row_key_name(std::string_view cell);
bool is_time_name(std::string_view cell);
/// What a program calls a column that has no name, such as "V1" or "_c0".
bool is_placeholder_name(std::string_view cell);
/// The key of a table of vertices, such as "id" or "node".
bool is_vertex_key_name(std::string_view cell);
/// A column that holds vertices, such as "user_id" or "parent".
bool is_vertex_column_name(std::string_view cell);
/// A column that may say "Directed" or "Undirected".
bool is_direction_name(std::string_view cell);

}  // namespace brink::io
