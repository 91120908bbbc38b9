#include "io/text/detect/advice.hpp"

#include <algorithm>

#include "io/refuse.hpp"

namespace brink::io {
namespace {

constexpr std::size_t shown_rows = 4;
constexpr std::size_t shown_columns = 8;

/// The rows side by side under their column numbers.
std::string aligned(std::span<const Row> rows) {
  const std::size_t columns = Columns(rows).widest();
  std::vector<std::string> lines(rows.size() + 1, "\n    ");
  for (std::size_t column = 0; column < std::min(columns, shown_columns); ++column) {
    std::vector<std::string> cells{fmt::to_string(column + 1)};
    for (const Row& row : rows) cells.push_back(row[column].empty() ? "" : shown(row[column]));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      lines[i] += fmt::format("{:<{}}", cells[i], width + 2);
    }
  }
  if (columns > shown_columns) lines[0] += fmt::format("and {} more", columns - shown_columns);
  std::string text;
  for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1);
  return text;
}

}  // namespace

std::string advice_line(const Advice& advice) {
  return fmt::format("\n  If {}, add: {}", advice.condition, advice.options);
}

std::string explain(const Doubt& doubt, std::span<const Row> rows) {
  std::string text = fmt::format("line {}: {}\n  The first rows were split into these columns:{}",
                                 rows[0].place.number(), doubt.cause,
                                 aligned(rows.first(std::min(rows.size(), shown_rows))));
  for (const Advice& advice : doubt.advice) text += advice_line(advice);
  return text;
}

}  // namespace brink::io
