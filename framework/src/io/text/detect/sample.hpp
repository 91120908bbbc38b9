#pragma once

// The first rows of a table, and the statistics of their columns.

#include <set>
#include <span>
#include <string>
#include <vector>

#include "io/text/text_format.hpp"

namespace brink::io {

struct Row {
  Lines place;
  std::vector<std::string> cells;  ///< Up to the last that is not empty.
  std::vector<bool> quoted;        ///< One a cell.
  std::size_t width;               ///< With the empty cells at the end.
  bool after_gap;                  ///< An empty row comes before it.

  std::string_view operator[](std::size_t i) const {
    return i < cells.size() ? std::string_view(cells[i]) : "";
  }
};

/// The rows that follow `lines`, without comments and empty rows.
std::vector<Row> sample(Lines lines, const Dialect& dialect);

enum class CellKind { empty, integer, real, date, word, mixed };

/// A whole number counts as an integer however it is written.
CellKind kind_of(std::string_view cell);

inline bool is_numeric(CellKind kind) {
  return kind == CellKind::integer || kind == CellKind::real;
}

/// The cell with each run of digits as one `0`, so that `user17` and `user4` are alike.
std::string shape_of(std::string_view cell);

/// Whether the cell has as many opening as closing brackets.
bool is_balanced(std::string_view cell);

/// A view of some rows by column.
class Columns {
 public:
  explicit Columns(std::span<const Row> rows) : rows_(rows) {}

  std::span<const Row> rows() const { return rows_; }
  /// The fewest and the most cells in a row.
  std::size_t narrowest() const;
  std::size_t widest() const;

  template <class Test>
  std::size_t count(std::size_t column, Test test) const {
    std::size_t passed = 0;
    for (const Row& row : rows_) passed += test(row[column]) ? 1 : 0;
    return passed;
  }

  /// That of more than three quarters of the filled cells. Integers among reals count as reals.
  CellKind kind(std::size_t column) const;
  /// Unless one column is mixed, whether both are of one kind.
  bool are_alike(std::size_t first, std::size_t second) const;
  /// The distinct cells that are not empty.
  std::set<std::string_view> values(std::size_t column) const;
  /// How many distinct values are in both columns.
  std::size_t shared(std::size_t first, std::size_t second) const;
  bool is_unique(std::size_t column) const { return values(column).size() == rows_.size(); }
  /// Whether all cells are integers, each greater than the one above.
  bool is_increasing(std::size_t column) const;
  /// Of the numbers in the column.
  ValueRange range(std::size_t column) const;
  /// The empty columns at the left, as where a table begins in a spreadsheet's column B.
  std::size_t margin() const;

 private:
  std::span<const Row> rows_;
};

}  // namespace brink::io
