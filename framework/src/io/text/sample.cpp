#include "io/text/sample.hpp"

#include <algorithm>
#include <tuple>

#include "io/refuse.hpp"
#include "io/words.hpp"

namespace brink::io {
namespace {

/// How well a separator explains the sample.
struct Fit {
  char separator;
  std::size_t rows = 0;
  std::size_t split = 0;       // Rows with two cells or more.
  std::size_t clean = 0;       // Rows whose first two cells hold no other separator.
  std::size_t integers = 0;    // Rows that begin with two integers.
  std::size_t attributes = 0;  // Rows that end with a Python dictionary.
};

Fit fit_of(const Lines& lines, char separator) {
  Layout layout;
  layout.syntax.separator = separator;
  std::vector<Row> rows = sample(lines, layout);
  layout.marks_in_names = true;
  if (rows.empty()) rows = sample(lines, layout);
  Fit fit{separator, rows.size()};
  const auto is_clean = [](std::string_view cell) {
    return cell.find_first_of(",;\t|") == cell.npos;
  };
  for (const Row& row : rows) {
    if (row.width < 2) continue;
    ++fit.split;
    fit.clean += is_clean(row[0]) && is_clean(row[1]) ? 1 : 0;
    fit.integers += is_integer(row[0]) && is_integer(row[1]) ? 1 : 0;
    fit.attributes +=
        row.cells.size() > 2 && row.cells.back().starts_with('{') && row.cells.back().ends_with('}')
            ? 1
            : 0;
  }
  return fit;
}

/// The cell with each run of digits as one `0`, so that `user17` and `user4` are alike.
std::string shape_of(std::string_view cell) {
  std::string shape;
  for (const char c : cell) {
    if (!is_digit(c)) {
      shape += c;
    } else if (!shape.ends_with('0')) {
      shape += '0';
    }
  }
  return shape;
}

bool is_number(std::string_view cell) {
  return !cell.empty() && cell.find_first_not_of("0123456789+-.,eE") == cell.npos &&
         std::ranges::any_of(cell, is_digit);
}

/// Whether two column names are one word for a vertex, numbered: `node1` and `node2`.
bool are_numbered_ends(std::string_view first, std::string_view second) {
  if (first.empty() || first.size() != second.size()) return false;
  const std::string_view stem = first.substr(0, first.size() - 1);
  return second.starts_with(stem) &&
         is_one_of(std::string{first.back(), second.back()}, {"12", "ab"}) &&
         is_one_of(stem, {"id", "node", "nodeid", "vertex", "user", "userid", "name", "person",
                          "protein", "gene", "character", "column", "col", "end"});
}

}  // namespace

std::vector<Row> sample(Lines lines, const Layout& layout) {
  std::vector<Row> rows;
  Fields fields;
  bool after_gap = false;
  while (rows.size() < sample_rows) {
    // A quote in a comment opens nothing.
    Lines plain = lines;
    if (!plain.next()) break;
    if (!plain.text().empty() && layout.is_comment(plain.text())) {
      lines = plain;
      continue;
    }
    lines.next(layout.syntax.separator);
    try {
      check_length(lines.record(), layout.syntax);
      fields.split(without_mark(lines.record().text), layout.syntax.separator);
    } catch (const BadLine&) {
      break;  // The parser will name it, unless an earlier line is bad too.
    }
    if (fields.filled() > 0) {
      Row& row = rows.emplace_back(Row{lines, {}, fields.size(), after_gap});
      for (std::size_t i = 0, end = fields.filled(); i < end; ++i)
        row.cells.emplace_back(fields[i]);
    }
    after_gap = fields.filled() == 0;
  }
  return rows;
}

char find_separator(const Lines& lines, char expected) {
  Lines ahead = lines;
  std::string seen;
  for (std::size_t row = 0; row < 2 * sample_rows && ahead.next_content(""); ++row) {
    for (const char c : {',', ';', '\t', '|'}) {
      if (seen.find(c) == seen.npos && ahead.text().find(c) != seen.npos) seen += c;
    }
    if (ahead.text()[0] == '#' || ahead.text()[0] == '%') --row;
  }
  Fit best{blanks};
  for (const char separator : seen) {
    const Fit fit = fit_of(lines, separator);
    const auto merit = [&](const Fit& f) {
      return std::tuple(f.integers, f.split, f.clean, f.separator == expected, f.separator == '\t');
    };
    if (fit.split > 0 && merit(fit) > merit(best)) best = fit;
  }
  if (best.separator == blanks) return blanks;

  // Names hold spaces so often that blanks win only on strong evidence.
  const Fit spaced = fit_of(lines, blanks);
  if (expected != blanks && 2 * best.split >= best.rows) return best.separator;
  if (spaced.integers > best.integers && 2 * spaced.integers >= spaced.rows) return blanks;
  if (spaced.attributes > best.attributes && spaced.attributes == spaced.rows) return blanks;
  return 2 * best.split >= best.rows || best.split >= spaced.split ? best.separator : blanks;
}

std::string plain_name(std::string_view cell) {
  std::string name = lower_case(cell);
  std::erase_if(name, [](char c) { return c > 0 && !is_digit(c) && (c < 'a' || c > 'z'); });
  return name;
}

std::optional<std::pair<std::size_t, std::size_t>> named_ends(const Row& row) {
  static constexpr std::pair<std::string_view, std::string_view> pairs[] = {
      {"source", "target"},    {"source", "destination"},
      {"source", "dest"},      {"source", "sink"},
      {"src", "dst"},          {"src", "dest"},
      {"src", "tgt"},          {"src", "trg"},
      {"src", "target"},       {"from", "to"},
      {"start", "end"},        {"origin", "destination"},
      {"origin", "dest"},      {"sender", "receiver"},
      {"sender", "recipient"}, {"parent", "child"}};
  std::vector<std::string> names;
  for (const std::string& cell : row.cells) names.push_back(plain_name(cell));
  const auto find = [&](std::string_view word, std::string_view ending) -> std::size_t {
    return std::ranges::find(names, std::string(word) += ending) - names.begin();
  };
  for (const auto& [from, to] : pairs) {
    for (const char* ending : {"", "id", "node", "nodeid", "vertex", "name"}) {
      const std::pair ends(find(from, ending), find(to, ending));
      if (ends.first < names.size() && ends.second < names.size()) return ends;
    }
  }
  for (std::size_t i = 0; i + 1 < names.size(); ++i) {
    if (are_numbered_ends(names[i], names[i + 1])) return std::pair(i, i + 1);
    if (are_numbered_ends(names[i + 1], names[i])) return std::pair(i + 1, i);
  }
  return std::nullopt;
}

RowKind kind_of_first(std::span<const Row> rows, std::size_t source, std::size_t target) {
  const Row& first = rows[0];
  const auto below = rows.subspan(1);
  const auto any_below = [&](auto test) { return std::ranges::any_of(below, test); };
  const auto recurs = [&](std::size_t column) {
    return any_below([&](const Row& row) {
      return row.cells != first.cells &&
             (row[source] == first[column] || row[target] == first[column]);
    });
  };
  const auto is_like_below = [&](std::size_t column) {
    const std::string shape = shape_of(first[column]);
    return std::ranges::any_of(shape, is_digit) &&
           any_below([&](const Row& row) { return shape_of(row[column]) == shape; });
  };
  const auto heads_numbers = [&](std::size_t column) {
    const auto numbers =
        std::ranges::count_if(below, [&](const Row& row) { return is_number(row[column]); });
    return !is_number(first[column]) && 2 * numbers > std::ssize(below);
  };
  const bool looks_like_edge =
      recurs(source) || recurs(target) || (is_like_below(source) && is_like_below(target));

  if (const auto ends = named_ends(first)) {
    const bool names_vertices =
        recurs(ends->first) || recurs(ends->second) || is_like_below(ends->first);
    const bool has_number = std::ranges::any_of(first.cells, is_number);
    const bool heads_weights = !first[2].empty() && heads_numbers(2);
    if (!has_number && (!names_vertices || heads_weights)) return RowKind::header;
    if (!has_number) return is_like_below(ends->first) ? RowKind::edge : RowKind::unclear;
  }
  // A data frame saved with its index has no name for that column.
  if (first[0].empty() && source == 0 && first.cells.size() > 2 && !below.empty() &&
      !below[0][0].empty()) {
    return RowKind::header;
  }
  if (plain_name(first[2]) == "weight") return RowKind::header;
  if (looks_like_edge || is_number(first[source]) || is_number(first[target])) return RowKind::edge;
  if (heads_numbers(source) || heads_numbers(target)) return RowKind::header;
  for (std::size_t column = 0; column < first.cells.size(); ++column) {
    if (!first[column].empty() && heads_numbers(column)) return RowKind::header;
  }
  return std::ranges::any_of(first.cells, is_number) ? RowKind::edge : RowKind::unclear;
}

}  // namespace brink::io
