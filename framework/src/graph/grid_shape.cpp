#include <cstdint>
#include <sstream>

#include "brink/comm/error.hpp"
#include "brink/graph/build_options.hpp"

namespace brink {

GridShape GridShape::parse(const std::string& text) {
  GridShape shape;
  char times = 0;
  std::istringstream in(text);
  in >> shape.rows >> times >> shape.columns;
  if (in.fail() || !in.eof() || (times != 'x' && times != 'X') || shape.rows < 1 ||
      shape.columns < 1) {
    throw InputError("'" + text + "' is not a grid: write rows x columns, as in 4x2");
  }
  return shape;
}

GridShape GridShape::automatic(int ranks) {
  // A pull sends a bit a vertex along a column, but a whole message along a row.
  constexpr std::int64_t least_rows_per_column = 16;
  GridShape shape{ranks, 1};
  for (int columns = 2; least_rows_per_column * columns * columns <= ranks; ++columns) {
    if (ranks % columns == 0) shape = {ranks / columns, columns};
  }
  return shape;
}

GridShape GridShape::chosen(const std::optional<GridShape>& wanted, int ranks) {
  const GridShape shape = wanted.value_or(automatic(ranks));
  if (std::int64_t{shape.rows} * shape.columns != ranks) {
    throw InputError("a " + shape.text() + " grid does not fit the number of ranks, " +
                     std::to_string(ranks));
  }
  return shape;
}

std::string GridShape::text() const { return std::to_string(rows) + "x" + std::to_string(columns); }

}  // namespace brink
