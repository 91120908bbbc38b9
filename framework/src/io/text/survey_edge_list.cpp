// Works out how an edge list is laid out: what its comments say, and what separates its fields.

#include <algorithm>

#include "io/refuse.hpp"
#include "io/text/sample.hpp"
#include "io/words.hpp"

namespace brink::io {
namespace {

/// Reads what SNAP and KONECT say in the comments at the top. Returns the collection's name.
std::string read_comments(Lines lines, Layout& layout) {
  std::string collection;
  while (lines.next_content("") && (lines.text()[0] == '#' || lines.text()[0] == '%')) {
    const std::string comment = lower_case(lines.text().substr(1));
    const bool percent = lines.text()[0] == '%';
    std::string_view rest = comment;
    const std::string_view first = take_word(rest);
    const std::string_view second = take_word(rest);
    if (layout.note.read(lines.text())) continue;
    if (percent && collection.empty() && is_one_of(first, {"sym", "asym", "bip"})) {
      collection = "KONECT";
      layout.directed = first == "asym";
      layout.bipartite = first == "bip";
      layout.direction_reason = fmt::format("the KONECT header says {}", first);
    } else if (collection == "KONECT" && !layout.entries && to_integer(second)) {
      layout.entries = to_integer(first);
    } else if (is_one_of(first, {"directed", "undirected"}) && !layout.directed &&
               (second.empty() || second.starts_with("graph") || second.starts_with("network"))) {
      collection = "SNAP";
      layout.directed = first == "directed";
      layout.direction_reason = fmt::format("the header says {}", first);
    } else if (first == "nodes:" && take_word(rest) == "edges:") {
      collection = "SNAP";
      layout.entries = to_integer(take_word(rest));
    }
  }
  return collection;
}

/// Moves `lines` past Excel's "sep=;" if the file begins with that, and returns the separator.
std::optional<char> declared_separator(Lines& lines) {
  Lines first = lines;
  if (!first.next() || first.record().text.size() != 5 || !first.text().starts_with("sep=") ||
      first.record().text[4] == '"') {
    return std::nullopt;
  }
  lines = first;
  return first.record().text[4];
}

char choose_separator(const Lines& lines, const Head& head, const std::string& format) {
  if (format == "tsv") return '\t';
  const bool is_csv = format == "csv" || head.suffix == ".csv";
  return find_separator(lines, is_csv ? ',' : head.suffix == ".tsv" ? '\t' : blanks);
}

/// Where ids are names, a line such as "#tag,#other" is an edge, not a comment.
bool names_may_have_marks(std::span<const Row> rows, char separator) {
  const auto ends_at_mark = [](const Row& row) {
    return row[1].starts_with('#') && !is_cell_error(row[1]);
  };
  const auto has_integers = [](const Row& row) { return is_integer(row[0]) && is_integer(row[1]); };
  return std::ranges::any_of(rows, ends_at_mark) ||
         (separator != blanks && std::ranges::none_of(rows, has_integers));
}

std::string name_of(char separator) {
  if (separator == blanks) return "edge list";
  if (separator == '\t') return "TSV";
  return separator == ',' ? "CSV" : fmt::format("CSV separated by {}", shown({&separator, 1}));
}

}  // namespace

Layout survey_edge_list(const Head& head, const ReadOptions& options, const Layout* earlier) {
  Layout layout;
  Lines lines(head.text);
  const std::optional<char> declared = declared_separator(lines);
  const std::string collection = read_comments(lines, layout);
  char& separator = layout.syntax.separator;
  separator = declared ? *declared
              : collection == "KONECT" || layout.note.exact
                  ? blanks
                  : choose_separator(lines, head, options.format);
  std::vector<Row> rows = sample(lines, layout);
  layout.marks_in_names = collection != "KONECT" && names_may_have_marks(rows, separator);
  if (layout.marks_in_names) rows = sample(lines, layout);

  layout.description = collection.empty() ? name_of(separator) : collection + " edge list";
  layout.is_empty = rows.empty();
  if (layout.is_empty) {
    lines.start_body_after(layout);
    return layout;
  }
  const bool is_spreadsheet = (separator != blanks && separator != '\t') || head.suffix == ".tsv" ||
                              head.suffix == ".csv" || is_one_of(options.format, {"csv", "tsv"});
  layout.description += ", " + choose_columns(head, rows, options, earlier, is_spreadsheet, layout);
  if (layout.bipartite) layout.description += ", bipartite with ids left:N and right:N";
  return layout;
}

}  // namespace brink::io
