#include "io/text/detect/header.hpp"

#include <algorithm>
#include <array>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

bool is_number_cell(std::string_view cell) { return is_numeric(kind_of(cell)); }
bool has_digit(std::string_view cell) { return std::ranges::any_of(cell, is_digit); }

/// Whether the cell has digits, small letters and capitals.
std::array<bool, 3> spelling_of(std::string_view cell) {
  const auto has_any = [&](char first, char last) {
    return std::ranges::any_of(cell, [&](char c) { return c >= first && c <= last; });
  };
  return {has_digit(cell), has_any('a', 'z'), has_any('A', 'Z')};
}

/// A row beside the rows below it.
struct FirstRow {
  const Row& row;
  Columns below;
  Ends ends;
  const ReadOptions& options;
  std::optional<Ends> named = named_ends(row.cells);

  template <class Test>
  bool either_end(Test test) const {
    return test(ends.source) || test(ends.target);
  }
  template <class Test>
  bool both_ends(Test test) const {
    return test(ends.source) && test(ends.target);
  }

  bool has_number() const { return std::ranges::any_of(row.cells, is_number_cell); }

  /// Whether the cell is an end of some other row.
  bool recurs(std::size_t column) const {
    return !row[column].empty() && std::ranges::any_of(below.rows(), [&](const Row& other) {
      return other.cells != row.cells &&
             (other[ends.source] == row[column] || other[ends.target] == row[column]);
    });
  }

  /// Whether a cell below differs only in its digits, or in the last of many letters.
  bool is_like_below(std::size_t column) const {
    const std::string_view cell = row[column];
    const std::string shape = shape_of(cell);
    return below.count(column, [&](std::string_view other) {
      if (has_digit(cell)) return shape_of(other) == shape;
      return cell.size() > 4 && other != cell && other.size() == cell.size() &&
             other.starts_with(cell.substr(0, cell.size() - 1));
    }) > 0;
  }

  /// Whether the cell is text, above a column of numbers or dates.
  bool heads_values(std::size_t column) const {
    const auto is_value = [](std::string_view cell) {
      return is_number_cell(cell) || kind_of(cell) == CellKind::date;
    };
    return kind_of(row[column]) == CellKind::word &&
           2 * below.count(column, is_value) > below.rows().size();
  }

  bool looks_like_edge() const {
    return either_end([&](auto column) { return recurs(column); }) ||
           both_ends([&](auto column) { return is_like_below(column); });
  }
};

// The rules. Each is tried only if none before it in `header_rules` applies.

bool is_named_by_option(const FirstRow& first) {
  return options_name_any(first.row.cells, first.options);
}

bool names_both_ends(const FirstRow& first) {
  if (!first.named || first.has_number()) return false;
  const auto [source, target] = *first.named;
  return first.heads_values(2) ||
         !(first.recurs(source) || first.recurs(target) || first.is_like_below(source));
}

bool names_ends_that_are_vertices(const FirstRow& first) {
  return first.named && !first.has_number() && !first.is_like_below(first.named->source);
}

bool has_unnamed_index(const FirstRow& first) {
  return first.row[0].empty() && first.ends.source == 0 && first.row.cells.size() > 2 &&
         !first.below.rows().empty() && !first.below.rows()[0][0].empty();
}

bool names_the_weight(const FirstRow& first) { return plain_name(first.row[2]) == "weight"; }

bool is_size_line(const FirstRow& first) {
  const auto rest = first.below.rows();
  const std::size_t cells = first.row.cells.size();
  if (rest.empty() || first.below.narrowest() < 2) {
    // A second line may hold the number of edges.
    return cells == 1 && is_integer(first.row[0]) && rest.size() > 2 &&
           Columns(rest.subspan(1)).narrowest() == Columns(rest.subspan(1)).widest() &&
           rest[1].cells.size() > 1;
  }
  return first.below.narrowest() == first.below.widest() && cells != first.below.widest() &&
         (cells == 1 ? is_integer(first.row[0])
                     : (cells == 2 || first.row[0] == first.row[1]) &&
                           edges_in_size_line({&first.row, rest.size() + 1}).has_value());
}

/// A data frame without names numbers its columns from 0. A list of edges begins so too, but
/// seldom unless it is sorted, or its ids were given in the order of first sight.
bool counts_columns_from_zero(const FirstRow& first) {
  for (std::size_t column = 0; column < first.row.cells.size(); ++column) {
    if (to_exact_integer(first.row[column]) != column) return false;
  }
  const auto rows = first.below.rows();
  const auto is_sorted = [&](std::size_t column) {
    return std::ranges::is_sorted(rows, {}, [&](const Row& row) { return to_real(row[column]); });
  };
  const auto is_seen_early = [&](std::size_t column) {
    return first.below.range(column).greatest <= 2.0 * static_cast<double>(rows.size() + 1);
  };
  const auto recurs = [&](std::size_t column) { return first.recurs(column); };
  return first.row.place.text().find(',') != std::string_view::npos && !first.either_end(recurs) &&
         !first.either_end(is_sorted) && !first.both_ends(is_seen_early);
}

bool has_unlike_kinds(const FirstRow& first) {
  const auto all_below = [&](CellKind kind) {
    return first.both_ends([&](auto column) {
      return first.below.count(column, [&](auto cell) { return kind_of(cell) == kind; }) ==
             first.below.rows().size();
    });
  };
  const auto is_number = [&](auto column) { return is_number_cell(first.row[column]); };
  const auto is_word = [&](auto column) { return kind_of(first.row[column]) == CellKind::word; };
  if (first.below.rows().size() < 2) return false;
  if (all_below(CellKind::word)) return first.both_ends(is_number);
  return all_below(CellKind::integer) && first.either_end(is_number) && first.either_end(is_word);
}

bool has_ids_like_the_rest(const FirstRow& first) {
  return first.looks_like_edge() ||
         first.either_end([&](auto column) { return is_number_cell(first.row[column]); });
}

bool has_words_above_values(const FirstRow& first) {
  for (std::size_t column = 0; column < first.row.cells.size(); ++column) {
    if (first.heads_values(column)) return true;
  }
  return false;
}

bool has_placeholder_names(const FirstRow& first) {
  return std::ranges::all_of(first.row.cells, is_placeholder_name);
}

bool has_any_value(const FirstRow& first) {
  const std::size_t last = first.row.cells.size() - 1;
  const std::string_view cell = first.row[last];
  return first.has_number() || kind_of(cell) == CellKind::date || cell.starts_with('{') ||
         (last > 1 && 8 * first.below.count(last, [&](auto other) { return other == cell; }) >
                          first.below.rows().size());
}

bool sounds_like_names(const FirstRow& first) {
  const std::size_t rows = first.below.rows().size();
  return first.both_ends([&](auto column) { return is_vertex_column_name(first.row[column]); }) ||
         first.both_ends([&](auto column) {
           const auto is_spelt_alike = [&](std::string_view cell) {
             return spelling_of(cell) == spelling_of(first.row[column]);
           };
           return rows >= 5 && !has_digit(first.row[column]) &&
                  first.below.count(column, is_spelt_alike) == 0;
         });
}

struct HeaderRule {
  bool (*applies)(const FirstRow&);
  RowVerdict verdict;
};

constexpr HeaderRule header_rules[] = {
    {is_named_by_option, {RowKind::header, "an option names one of its cells"}},
    {names_both_ends, {RowKind::header, "it has known names for both ends"}},
    {names_ends_that_are_vertices, {RowKind::ambiguous, "its names are also ids further down"}},
    {has_unnamed_index, {RowKind::header, "a data frame's index has no name"}},
    {names_the_weight, {RowKind::header, "it names the weight"}},
    {is_size_line, {RowKind::ambiguous, "it looks like a size line, with counts and no edge"}},
    {counts_columns_from_zero, {RowKind::ambiguous, "it numbers the columns, as pandas does"}},
    {has_unlike_kinds, {RowKind::ambiguous, "its ids are not of the kind of those below"}},
    {has_ids_like_the_rest, {RowKind::edge, "its ids are numbers, or like those below"}},
    {has_words_above_values, {RowKind::header, "it has words above numbers"}},
    {has_placeholder_names, {RowKind::header, "it numbers the columns"}},
    {has_any_value, {RowKind::edge, "it holds a number, a date or a common value"}},
    {sounds_like_names, {RowKind::ambiguous, "it looks more like names of columns than ids"}}};

std::size_t filled_cells(const Row& row) {
  return row.cells.size() - std::ranges::count(row.cells, "");
}

}  // namespace

RowVerdict judge_first_row(std::span<const Row> rows, Ends ends, const ReadOptions& options) {
  const FirstRow first{rows[0], Columns(rows.subspan(1)), ends, options};
  if (rows[0].cells.size() < 2 && !is_size_line(first)) return {RowKind::edge, "it has one cell"};
  for (const HeaderRule& rule : header_rules) {
    if (rule.applies(first)) return rule.verdict;
  }
  return {RowKind::unknown, "nothing in the rows below tells"};
}

std::size_t count_title_rows(std::span<const Row> rows, Ends ends, const ReadOptions& options) {
  if (options.header == false || Columns(rows).widest() < 2) return 0;
  const std::size_t most = std::min(rows.size() - 1, most_title_rows);
  // A row with one cell is no edge. If that is a count, --header skips it and any count before it.
  const auto is_lone = [&](std::size_t at) {
    return filled_cells(rows[at]) == 1 && (!is_integer(rows[at].cells.back()) ||
                                           (options.header && filled_cells(rows[at + 1]) == 1));
  };
  std::size_t lone = 0;
  while (lone < most && is_lone(lone)) ++lone;
  if (named_ends(rows[lone].cells)) return lone;

  // A longer title needs a header below it, which its names, a gap or its width set apart.
  for (std::size_t at = lone + 1; at <= most; ++at) {
    const Row& above = rows[at - 1];
    if (is_integer(above[0]) && is_integer(above[1])) break;
    const auto table = rows.subspan(at);
    if (filled_cells(rows[at]) < 2 ||
        judge_first_row(table, ends, options).kind != RowKind::header) {
      continue;
    }
    const auto titles = rows.first(at);
    const auto is_edge = [&](const Row& row) {
      return FirstRow{row, Columns(table.subspan(1)), ends, options}.looks_like_edge();
    };
    const auto is_as_wide = [&](const Row& row) {
      return filled_cells(row) == filled_cells(rows[at]);
    };
    if (rows[at].after_gap || std::ranges::none_of(titles, is_as_wide) ||
        (table.size() > 1 && named_ends(rows[at].cells) && std::ranges::none_of(titles, is_edge))) {
      return at;
    }
  }
  return lone;
}

bool is_row_of_units(std::span<const Row> rows, Ends ends) {
  const ReadOptions no_options;
  const FirstRow first{rows[0], Columns(rows.subspan(1)), ends, no_options};
  return rows[0][ends.source] == rows[0][ends.target] && has_words_above_values(first) &&
         !first.looks_like_edge();
}

std::optional<std::uint64_t> edges_in_size_line(std::span<const Row> rows) {
  const Row& first = rows[0];
  const auto one = to_integer(first[0]);
  const auto two = to_integer(first[1]);
  if (!one || !two || first.cells.size() > 3) return std::nullopt;
  const Columns below(rows.subspan(1));
  const double greatest = std::max(below.range(0).greatest, below.range(1).greatest);
  const auto may_count_vertices = [&](std::uint64_t n) {
    return static_cast<double>(n) >= greatest;
  };
  if (first.cells.size() == 3 && one == two) {
    return may_count_vertices(*one) ? to_integer(first[2]) : std::nullopt;
  }
  // Some put the edges first. If either could be the vertices, the edges are likely to be more.
  if (!may_count_vertices(*one)) return may_count_vertices(*two) ? one : std::nullopt;
  return may_count_vertices(*two) ? std::max(one, two) : two;
}

std::optional<std::size_t> find_column(ColumnNames names, const std::string& name) {
  auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    found = std::ranges::find_if(names, [&](const std::string& cell) {
      return lower_case(trimmed(cell)) == lower_case(name);
    });
  }
  if (found == names.end()) return std::nullopt;
  if (std::ranges::count(names, *found) > 1) throw BadLine("two columns are named {}", shown(name));
  return found - names.begin();
}

bool is_column_name(const std::string& option) { return !option.empty() && !to_integer(option); }

bool options_name_any(ColumnNames names, const ReadOptions& options) {
  for (const auto* option :
       {&options.source_column, &options.target_column, &options.weight_column}) {
    if (is_column_name(*option) && find_column(names, *option)) return true;
  }
  return false;
}

}  // namespace brink::io
