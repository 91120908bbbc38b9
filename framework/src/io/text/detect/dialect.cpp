#include "io/text/detect/dialect.hpp"

#include <algorithm>
#include <tuple>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/detect.hpp"
#include "io/text/detect/sample.hpp"

namespace brink::io {
namespace {

/// How well a separator explains the sample.
struct SeparatorFit {
  char separator;
  std::size_t rows = 0;
  std::size_t split = 0;       // Rows with two cells or more.
  std::size_t balanced = 0;    // Rows whose first two cells have no open bracket.
  std::size_t clean = 0;       // Rows whose first two cells hold no other separator.
  std::size_t integers = 0;    // Rows that begin with two integers.
  std::size_t attributes = 0;  // Rows that end with a Python dictionary.
};

bool begins_with_integers(const Row& row) { return is_integer(row[0]) && is_integer(row[1]); }

SeparatorFit fit_of(const Lines& lines, char separator) {
  std::vector<Row> rows = sample(lines, {separator});
  if (rows.empty()) rows = sample(lines, {separator, Comments::marks_unless_name});
  SeparatorFit fit{separator, rows.size()};
  const auto is_clean = [](std::string_view cell) {
    return cell.find_first_of(known_separators) == cell.npos;
  };
  for (const Row& row : rows) {
    if (row.width < 2) continue;
    const std::string& last = row.cells.back();
    ++fit.split;
    fit.balanced += is_balanced(row[0]) && is_balanced(row[1]) ? 1 : 0;
    fit.clean += is_clean(row[0]) && is_clean(row[1]) ? 1 : 0;
    fit.integers += begins_with_integers(row) ? 1 : 0;
    fit.attributes += row.cells.size() > 2 && last.starts_with('{') && last.ends_with('}') ? 1 : 0;
  }
  return fit;
}

std::string separators_in_sample(Lines lines) {
  std::string seen;
  for (std::size_t rows = 0; rows < 2 * sample_rows && lines.next_content();) {
    for (const char c : known_separators) {
      if (seen.find(c) == seen.npos && lines.text().find(c) != seen.npos) seen += c;
    }
    rows += lines.text()[0] == '#' || lines.text()[0] == '%' ? 0 : 1;
  }
  return seen;
}

}  // namespace

std::optional<char> take_declared_separator(Lines& lines) {
  Lines first = lines;
  if (!first.next() || first.record().text.size() != 5 || !first.text().starts_with("sep=") ||
      first.record().text[4] == '"') {
    return std::nullopt;
  }
  lines = first;
  return first.record().text[4];
}

char find_separator(const Lines& lines, char expected) {
  const auto merit = [&](const SeparatorFit& fit) {
    return std::tuple(fit.integers, fit.split, fit.balanced, fit.clean, fit.separator == expected,
                      fit.separator == '\t');
  };
  SeparatorFit best{blanks};
  for (const char separator : separators_in_sample(lines)) {
    const SeparatorFit fit = fit_of(lines, separator);
    if (fit.split > 0 && merit(fit) > merit(best)) best = fit;
  }
  if (best.separator == blanks) return blanks;
  const bool splits_most = 2 * best.split >= best.rows;
  if (expected != blanks && splits_most) return best.separator;

  // Names hold spaces so often that blanks win only on strong evidence.
  const SeparatorFit spaced = fit_of(lines, blanks);
  const auto only_blanks_explain = [&](std::size_t SeparatorFit::* rows) {
    return spaced.*rows > best.*rows && spaced.*rows == spaced.rows;
  };
  if (spaced.integers > best.integers && 2 * spaced.integers >= spaced.rows) return blanks;
  if (only_blanks_explain(&SeparatorFit::attributes)) return blanks;
  if (best.balanced == 0 && only_blanks_explain(&SeparatorFit::balanced)) return blanks;
  return splits_most || best.split >= spaced.split ? best.separator : blanks;
}

Comments find_comment_style(const Lines& lines, char separator) {
  const std::vector<Row> rows = sample(lines, {separator});
  const auto ends_at_mark = [](const Row& row) {
    return row[1].starts_with('#') && !is_cell_error(row[1]);
  };
  const bool names_may_have_marks =
      std::ranges::any_of(rows, ends_at_mark) ||
      (separator != blanks && std::ranges::none_of(rows, begins_with_integers));
  return names_may_have_marks ? Comments::marks_unless_name : Comments::marks;
}

std::string table_name(char separator) {
  if (separator == blanks) return "edge list";
  if (separator == '\t') return "TSV";
  return separator == ',' ? "CSV" : fmt::format("CSV separated by {}", shown({&separator, 1}));
}

}  // namespace brink::io
