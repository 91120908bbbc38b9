// Detects a file of ids: one id a line, a table with further columns, or JSON Lines.

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/string_utils.hpp"
#include "io/text/detect/detect.hpp"
#include "io/text/detect/dialect.hpp"
#include "io/text/detect/header.hpp"

namespace brink::io {
namespace {

/// The key "vertex" of the first object, or else its first key.
std::optional<std::string> json_id_key(std::string_view line) {
  if (!line.starts_with('{')) return std::nullopt;
  const auto object = nlohmann::ordered_json::parse(line, nullptr, false);
  if (!object.is_object() || object.empty()) return std::nullopt;
  return object.contains("vertex") ? "vertex" : object.begin().key();
}

bool is_id_heading(const Row& row) {
  const auto first = std::ranges::find_if_not(row.cells, is_index_name);
  return first != row.cells.end() && (is_vertex_column_name(*first) || is_placeholder_name(*first));
}

/// The rows from the header on, if a known one follows a title that a gap or its width sets apart.
std::span<const Row> below_title(std::span<const Row> rows) {
  for (std::size_t at = 1; at + 1 < rows.size() && at <= most_title_rows; ++at) {
    if (is_id_heading(rows[at - 1]) && rows[at - 1].cells.size() >= rows[at].cells.size()) break;
    if (is_id_heading(rows[at]) &&
        (rows[at].after_gap || rows[at - 1].cells.size() != rows[at].cells.size() ||
         Columns(rows.subspan(at + 1)).kind(0) == CellKind::integer)) {
      return rows.subspan(at);
    }
  }
  return rows;
}

/// Whether the separator makes a table, and is not just part of some names.
bool splits_into_table(const Lines& lines, char separator, bool ids_lack_blanks) {
  const std::vector<Row> all = sample(lines, {separator, Comments::spaced_hash});
  const auto rows = below_title(all);
  const auto is_split = [](const Row& row) { return row.width > 1; };
  // R writes no name above its row names, which it quotes.
  const bool may_lack_name = rows.size() > 1 && rows[0].quoted[0] && rows[1].quoted[0];
  if (rows.empty() || !std::ranges::all_of(rows.subspan(may_lack_name ? 1 : 0), is_split)) {
    return false;
  }
  const Columns data(rows.subspan(rows.size() > 1 ? 1 : 0));
  if (separator == blanks) {
    return data.narrowest() == data.widest() &&
           (ids_lack_blanks || (rows[0].width == data.widest() && is_vertex_key_name(rows[0][0])) ||
            (data.kind(0) == CellKind::integer && (is_numeric(data.kind(1)) || rows[0].quoted[0])));
  }
  // As in "Lund, Ada".
  const auto is_one_name = [&](const Row& row) {
    return row.place.text().starts_with(fmt::format("{}, ", row[0])) &&
           kind_of(row[0]) == CellKind::word && kind_of(row[1]) == CellKind::word;
  };
  return ids_lack_blanks || is_id_heading(rows[0]) || !std::ranges::all_of(rows, is_one_name);
}

Dialect id_list_dialect(Lines& lines, bool ids_lack_blanks) {
  Dialect dialect{take_declared_separator(lines).value_or(whole_line), Comments::spaced_hash};
  for (const char separator : {'\t', ';', ',', '|', blanks}) {
    if (dialect.separator == whole_line && splits_into_table(lines, separator, ids_lack_blanks)) {
      dialect.separator = separator;
    }
  }
  // Among numbers, "#tag" is a comment and no id.
  const std::vector<Row> rows = sample(lines, {dialect.separator});
  const auto is_numbered = [](const Row& row) { return is_integer(row[0]); };
  if (rows.size() > 1 && std::all_of(rows.begin() + 1, rows.end(), is_numbered)) {
    dialect.comments = Comments::marks;
  }
  return dialect;
}

RowKind id_row_kind(std::span<const Row> rows) {
  const Row& first = rows[0];
  const Columns below(rows.subspan(1));
  if (below.rows().empty()) return first[0] == "vertex" ? RowKind::header : RowKind::edge;
  if (is_id_heading(first) && shape_of(first[0]) != shape_of(rows[1][0])) return RowKind::header;
  if (first[0].empty() && !rows[1][0].empty()) return RowKind::header;
  if (is_numeric(kind_of(first[0]))) return RowKind::edge;
  for (std::size_t column = 0; column < first.cells.size(); ++column) {
    if (is_numeric(kind_of(first[column]))) return RowKind::edge;
    const bool heads_numbers =
        kind_of(first[column]) == CellKind::word && is_numeric(below.kind(column));
    if (heads_numbers && (first.cells.size() > 1 || rows.size() > 2)) return RowKind::header;
  }
  return RowKind::unknown;
}

/// The first column, after a data frame's index, or after the sources in Brink's own output.
std::size_t id_column(const Row& header) {
  if (header[0] == "source" && header[1] == "vertex") return 1;
  const auto first = std::ranges::find_if_not(header.cells, is_index_name);
  return first == header.cells.end() ? 0 : first - header.cells.begin();
}

}  // namespace

TextFormat detect_id_list(const Head& head, bool ids_lack_blanks) {
  refuse_non_text(head);
  TextFormat format;
  IdColumn ids;
  Lines lines(head.text);
  if (Lines first = lines; first.next_content()) ids.json_key = json_id_key(first.text());
  if (!ids.json_key) format.dialect = id_list_dialect(lines, ids_lack_blanks);
  format.body = lines.end();

  const std::vector<Row> all = ids.json_key ? std::vector<Row>() : sample(lines, format.dialect);
  if (const auto rows = below_title(all); !rows.empty()) {
    const RowKind kind = id_row_kind(rows);
    const bool has_header = kind == RowKind::header;
    ids.column = has_header ? id_column(rows[0]) : Columns(rows).margin();
    if (has_header) ids.heading = rows[0][ids.column];
    if (has_header && rows[0].cells.size() > 1) ids.header_row = rows[0].place.text();
    // R writes no name above its row names.
    const Columns data(rows.subspan(1));
    if (has_header && data.narrowest() == rows[0].width + 1 && rows[1].quoted[0] &&
        data.is_increasing(0)) {
      ++ids.column;
    }
    if (kind == RowKind::unknown) ids.possible_heading = rows[0][ids.column];
    format.body = has_header ? rows[0].place.end() : rows[0].place.start();
  }
  format.rows = std::move(ids);
  return format;
}

}  // namespace brink::io
