// Lists with a vertex and its neighbours a row.

#include <algorithm>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/advice.hpp"
#include "io/text/detect/detect.hpp"
#include "io/text/detect/dialect.hpp"

namespace brink::io {
namespace {

TextFormat adjacency_format(const Lines& lines, const char* description) {
  TextFormat format;
  format.description = description;
  format.dialect.longest_record = longest_adjacency_row;
  format.body = lines.end();
  return format;
}

/// The known separators that occur outside quotes, in the order of `known_separators`.
std::string separators_in_use(const Lines& lines) {
  std::string used;
  for (const char separator : known_separators) {
    if (Columns(sample(lines, {separator})).widest() > 1) used += separator;
  }
  return used;
}

/// Such as "{}" in NetworkX's multiline lists, or "7:0.5".
bool is_attribute(const std::string& cell) {
  const std::size_t colon = cell.find(':');
  return cell.starts_with('{') || !is_balanced(cell) ||
         (colon != cell.npos && is_integer(cell.substr(0, colon)) &&
          to_real(cell.substr(colon + 1)));
}

}  // namespace

TextFormat detect_adjacency_list(const Head& head) {
  Lines lines(head.text);
  const std::optional<char> declared = take_declared_separator(lines);
  TextFormat format = adjacency_format(lines, "adjacency list");
  std::vector<Row> rows = sample(lines, format.dialect);
  const auto has_only_numbers = [](const Row& row) {
    return row.place.text().find_first_not_of("0123456789-: \t,;|[]\"") == std::string_view::npos;
  };
  const std::string used = declared ? std::string(1, *declared) : separators_in_use(lines);
  AdjacencyRows list;
  list.any_punctuation =
      !rows.empty() && (std::ranges::all_of(rows, has_only_numbers) || used.size() > 1);
  if (!list.any_punctuation && !used.empty()) format.dialect.separator = used[0];
  rows = sample(lines, format.dialect);
  list.colon = !rows.empty() &&
               std::ranges::all_of(rows, [](const Row& row) { return row[0].ends_with(':'); });

  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto is_bad = [&](const std::string& cell) {
      return is_attribute(cell) &&
             (!list.any_punctuation || cell.find_first_of("({:") != cell.npos);
    };
    const bool splits_names = list.any_punctuation && !has_only_numbers(rows[i]) &&
                              rows[i].place.text().find_first_of("\"'") != std::string_view::npos;
    if (splits_names || std::ranges::any_of(rows[i].cells, is_bad)) {
      refuse(
          head.name, "{}",
          explain({"an adjacency list holds only ids and one kind of separator, with no weights, "
                   "attributes or tuples: save one edge a row"},
                  std::span(rows).subspan(i)));
    }
  }
  if (rows.size() > 1 && !has_only_numbers(rows[0]) && !is_integer(rows[0][0]) &&
      std::all_of(rows.begin() + 1, rows.end(), has_only_numbers)) {
    format.body = rows[0].place.end();
    format.description += ", one header row";
    list.any_punctuation = true;
    format.dialect.separator = blanks;
  }
  format.rows = list;
  return format;
}

TextFormat detect_sif(const Head& head) {
  const Lines lines(head.text);
  TextFormat format = adjacency_format(lines, "SIF");
  // By the format's own rule, names may hold spaces only if the file has tabs.
  if (Columns(sample(lines, {'\t'})).widest() > 1) format.dialect.separator = '\t';
  format.rows = AdjacencyRows{.first_neighbour = 2};
  return format;
}

}  // namespace brink::io
