#include "io/text/detect/sample.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/detect.hpp"

namespace brink::io {
namespace {

bool is_date_or_time(std::string_view cell) {
  std::string digits(cell.substr(0, 11));
  std::ranges::replace_if(digits, is_digit, '0');
  for (const char* start : {"0000-00-00", "0000/00/00", "00/00/00", "0/00/00", "00/0/00", "0/0/00",
                            "00.00.0000", "00-00-0000"}) {
    if (digits.starts_with(start)) return true;
  }
  return is_one_of(digits, {"00:00", "00:00:00", "0:00:00"});
}

}  // namespace

std::vector<Row> sample(Lines lines, const Dialect& dialect) {
  std::vector<Row> rows;
  Fields fields;
  for (bool after_gap = false; rows.size() < sample_rows && lines.next_row(dialect);) {
    try {
      check_length(lines.record(), dialect);
      fields.split(without_mark(lines.record().text), dialect.separator);
    } catch (const BadLine&) {
      break;  // The parser will name it, unless an earlier line is bad too.
    }
    const std::size_t filled = lines.text() == dos_end_of_file ? 0 : fields.filled();
    if (filled > 0) rows.push_back({lines, {}, {}, fields.size(), after_gap});
    for (std::size_t i = 0; i < filled; ++i) {
      rows.back().cells.emplace_back(fields[i]);
      rows.back().quoted.push_back(fields.is_quoted(i));
    }
    after_gap = filled == 0;
  }
  return rows;
}

CellKind kind_of(std::string_view cell) {
  if (cell.empty() || is_missing_value(cell)) return CellKind::empty;
  if (is_date_or_time(cell)) return CellKind::date;
  if (cell.find_first_not_of("0123456789+-.,eE") != cell.npos) return CellKind::word;
  std::string number(cell);
  std::ranges::replace(number, ',', '.');
  const auto value = to_real(number);
  if (!value) return CellKind::word;
  return *value == std::floor(*value) ? CellKind::integer : CellKind::real;
}

std::string shape_of(std::string_view cell) {
  std::string shape;
  for (const char c : cell) {
    if (!is_digit(c) || !shape.ends_with('0')) shape += is_digit(c) ? '0' : c;
  }
  return shape;
}

bool is_balanced(std::string_view cell) {
  const auto count = [&](char c) { return std::ranges::count(cell, c); };
  return count('(') == count(')') && count('[') == count(']') && count('{') == count('}');
}

std::size_t Columns::narrowest() const {
  std::size_t cells = widest();
  for (const Row& row : rows_) cells = std::min(cells, row.cells.size());
  return cells;
}

std::size_t Columns::widest() const {
  std::size_t cells = 0;
  for (const Row& row : rows_) cells = std::max(cells, row.cells.size());
  return cells;
}

CellKind Columns::kind(std::size_t column) const {
  std::map<CellKind, std::size_t> counts;
  for (const Row& row : rows_) ++counts[kind_of(row[column])];
  const std::size_t filled = rows_.size() - counts[CellKind::empty];
  if (filled == 0) return CellKind::empty;
  counts[CellKind::real] += counts[CellKind::integer];
  for (const CellKind kind : {CellKind::integer, CellKind::real, CellKind::date, CellKind::word}) {
    if (4 * counts[kind] > 3 * filled) return kind;
  }
  return CellKind::mixed;
}

bool Columns::are_alike(std::size_t first, std::size_t second) const {
  const CellKind a = kind(first);
  const CellKind b = kind(second);
  return a == b || a == CellKind::mixed || b == CellKind::mixed;
}

std::set<std::string_view> Columns::values(std::size_t column) const {
  std::set<std::string_view> distinct;
  for (const Row& row : rows_) distinct.insert(row[column]);
  distinct.erase("");
  return distinct;
}

std::size_t Columns::shared(std::size_t first, std::size_t second) const {
  const std::set<std::string_view> others = values(second);
  return std::ranges::count_if(values(first), [&](auto value) { return others.contains(value); });
}

bool Columns::is_increasing(std::size_t column) const {
  std::optional<std::uint64_t> above;
  for (const Row& row : rows_) {
    const auto value = to_integer(row[column]);
    if (!value || value <= above) return false;
    above = value;
  }
  return true;
}

ValueRange Columns::range(std::size_t column) const {
  ValueRange range{HUGE_VAL, -HUGE_VAL};
  for (const Row& row : rows_) {
    if (const auto value = to_real(row[column])) {
      range = {std::min(range.least, *value), std::max(range.greatest, *value)};
    }
  }
  return range;
}

std::size_t Columns::margin() const {
  std::size_t empty = widest();
  for (const Row& row : rows_) {
    const auto filled = std::ranges::find_if(row.cells, [](auto& cell) { return !cell.empty(); });
    empty = std::min<std::size_t>(empty, filled - row.cells.begin());
  }
  return empty;
}

}  // namespace brink::io
