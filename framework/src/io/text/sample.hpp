#pragma once

// The first rows of an edge list, and what they tell about its separator and header.

#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "io/text/layout.hpp"

namespace brink::io {

inline constexpr std::size_t sample_rows = 200;

struct Row {
  Lines place;
  std::vector<std::string> cells;  ///< Up to the last that is not empty.
  std::size_t width;               ///< With the empty cells at the end.
  bool after_gap;                  ///< An empty row comes before it.

  std::string_view operator[](std::size_t i) const {
    return i < cells.size() ? std::string_view(cells[i]) : "";
  }
};

/// The rows that follow `lines`, without comments and empty rows.
std::vector<Row> sample(Lines lines, const Layout& layout);

/// `expected` is the separator that the file's name suggests, or `blanks`.
char find_separator(const Lines& lines, char expected);

/// A column's name in lower case, without spaces and punctuation.
std::string plain_name(std::string_view cell);

/// The source and target columns, if the row calls them by names that people use.
std::optional<std::pair<std::size_t, std::size_t>> named_ends(const Row& row);

enum class RowKind { header, edge, unclear };

/// What the first of `rows` is, judged by itself and by those below it.
RowKind kind_of_first(std::span<const Row> rows, std::size_t source, std::size_t target);

/// Completes `layout`, and returns the choices in words. Where the first row could be a header or
/// an edge, a spreadsheet is refused, and other lists begin with an edge.
std::string choose_columns(const Head& head, std::span<const Row> rows, const ReadOptions& options,
                           const Layout* earlier, bool is_spreadsheet, Layout& layout);

}  // namespace brink::io
