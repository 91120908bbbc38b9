#include "io/text/detect/doubts.hpp"

#include <algorithm>
#include <map>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/detect.hpp"
#include "io/text/detect/header.hpp"

namespace brink::io {
namespace {

using Finding = std::optional<EndsDoubt>;

/// The search for other ends is quadratic in the columns, so it stops here.
constexpr std::size_t most_compared_columns = 24;
/// With fewer rows, an order or a difference may well be chance.
constexpr std::size_t few_rows = 3;
constexpr std::size_t many_rows = 8;

std::string_view heading_of(const EndsGuess& guess, std::size_t column) {
  return column < guess.names.size() ? std::string_view(guess.names[column]) : "";
}

bool may_hold_ids(CellKind kind) {
  return kind == CellKind::integer || kind == CellKind::word || kind == CellKind::mixed;
}

/// The two columns of like ids, from `first` on, that have the most values in common.
std::optional<Ends> likeliest_ends(const Columns& data, std::size_t first) {
  const std::size_t end = std::min(data.widest(), most_compared_columns);
  std::vector<std::size_t> usable;
  for (std::size_t column = first; column < end; ++column) {
    const bool is_constant = data.rows().size() > 1 && data.values(column).size() < 2;
    if (may_hold_ids(data.kind(column)) && !is_constant) usable.push_back(column);
  }
  std::optional<Ends> best;
  std::size_t most = 0;
  for (const std::size_t source : usable) {
    for (const std::size_t target : usable) {
      if (source >= target || !data.are_alike(source, target)) continue;
      const std::size_t shared = data.shared(source, target);
      if (!best || shared > most) best = {source, target};
      most = std::max(most, shared);
    }
  }
  return best;
}

/// Advises the likeliest columns from `first` on, and then those that were guessed.
EndsDoubt other_columns(const EndsGuess& guess, const std::string& cause, std::size_t first = 0) {
  EndsDoubt doubt{{"cannot tell which columns are the ends of an edge: " + cause}};
  const auto likeliest = likeliest_ends(guess.data, first);
  if (likeliest && *likeliest != guess.ends) doubt.choices.push_back(*likeliest);
  doubt.choices.push_back(guess.ends);
  return doubt;
}

EndsDoubt other_format(const EndsGuess& guess, std::string cause, std::vector<Advice> advice) {
  return {{std::move(cause), std::move(advice)}, {guess.ends}};
}

Advice adjacency_advice() {
  return {"each row is a vertex and its neighbours", "--format adjlist"};
}

// The rules. Each is tried only if none before it in `doubt_rules` finds anything.

Finding cut_tuples(const EndsGuess& guess) {
  for (const std::size_t end : {guess.ends.source, guess.ends.target}) {
    if (2 * guess.data.count(end, is_balanced) >= guess.data.rows().size()) continue;
    const bool is_list = guess.data.count(guess.ends.source, is_integer) > 0;
    if (is_list)
      return other_format(guess, "the rows hold lists in brackets", {adjacency_advice()});
    return EndsDoubt{
        {"the ids have unbalanced brackets, like tuples that were cut in two: save the "
         "file without brackets, or with tabs between whole ids"}};
  }
  return std::nullopt;
}

Finding lists_in_cells(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto sources = data.values(guess.ends.source);
  const bool numbered = data.count(guess.ends.source, is_integer) == data.rows().size();
  const auto is_list = [&](std::string_view cell) {
    if (cell.starts_with('[') && cell.ends_with(']')) return true;
    const std::size_t cut = cell.find_first_of(numbered ? ",; " : ",;");
    if (cut == cell.npos || are_thousands(cell.substr(0, cut), cell.substr(cut + 1))) return false;
    return numbered ? cell.find_first_not_of("0123456789,; ") == cell.npos
                    : sources.contains(cell.substr(0, cut));
  };
  if (data.count(guess.ends.source, is_list) > 0 ||
      8 * data.count(guess.ends.target, is_list) < data.rows().size()) {
    return std::nullopt;
  }
  const std::string cause = fmt::format("column {} holds lists of ids", guess.ends.target + 1);
  if (guess.names.empty()) return other_format(guess, cause, {adjacency_advice()});
  return other_format(guess, cause + ": save one edge a row", {});
}

Finding adjacency_matrix(const EndsGuess& guess) {
  const auto rows = guess.data.rows();
  bool is_matrix = rows.size() >= few_rows;
  if (guess.names.empty()) {
    const auto is_bit = [](const std::string& cell) { return cell == "0" || cell == "1"; };
    is_matrix &= guess.data.narrowest() == guess.data.widest() &&
                 std::min(guess.data.widest(), sample_rows) == rows.size();
    for (std::size_t i = 0; is_matrix && i < rows.size(); ++i) {
      is_matrix = to_real(rows[i][i]) == 0.0 || std::ranges::all_of(rows[i].cells, is_bit);
    }
  } else {
    // The corner above the names of the rows may have a cell or not.
    const std::size_t corner = guess.names[0] == rows[0][0] ? 0 : 1;
    is_matrix &= guess.names.size() >= few_rows + corner;
    for (std::size_t i = 0; i < rows.size() && i + corner < guess.names.size(); ++i) {
      is_matrix &= rows[i][0] == guess.names[i + corner];
    }
  }
  if (!is_matrix) return std::nullopt;
  return other_format(
      guess, "the rows and columns match, like an adjacency matrix: save it as a list of edges",
      {});
}

Finding ragged_rows(const EndsGuess& guess) {
  const Columns& data = guess.data;
  if (!guess.names.empty() || data.widest() < 3 || data.narrowest() == data.widest()) {
    return std::nullopt;
  }
  std::set<std::string_view> ids = data.values(0);
  ids.merge(data.values(1));
  std::set<std::size_t> widths;
  bool integers = true;
  bool extras_are_ids = false;
  for (const Row& row : data.rows()) {
    widths.insert(row.width);
    integers &= std::all_of(row.cells.begin() + 1, row.cells.end(), is_integer);
    extras_are_ids |= row.cells.size() > 2 && !to_real(row[2]) && ids.contains(row[2]);
  }
  const bool one_row_per_vertex = data.is_unique(0);
  const bool is_ragged = integers ? (one_row_per_vertex && widths.size() > 1) ||
                                        (widths.size() > 2 && data.widest() > 3)
                                  : one_row_per_vertex && extras_are_ids;
  if (!is_ragged) return std::nullopt;
  std::vector<Advice> advice{adjacency_advice()};
  if (integers && data.rows()[0].cells.size() <= 4) {
    const bool is_likelier = !one_row_per_vertex || edges_in_size_line(data.rows());
    advice.insert(is_likelier ? advice.begin() : advice.end(),
                  {"the first row is a size, and row i + 1 lists the neighbours of vertex i",
                   "--format metis"});
  }
  return other_format(guess,
                      fmt::format("the rows have from {} to {} ids, like lists of neighbours",
                                  data.narrowest(), data.widest()),
                      advice);
}

Finding dates_as_ends(const EndsGuess& guess) {
  for (const std::size_t end : {guess.ends.source, guess.ends.target}) {
    const bool is_time = guess.data.widest() > 2 && is_time_name(heading_of(guess, end)) &&
                         heading_of(guess, end).size() > 1;
    if (guess.data.kind(end) != CellKind::date && !is_time) continue;
    return other_columns(guess, fmt::format("column {} holds dates or times", end + 1),
                         end == guess.ends.source && end < guess.ends.target ? end + 1 : 0);
  }
  return std::nullopt;
}

/// In a path or a ring, the first column counts the rows and yet holds the sources.
bool is_mostly_path(const EndsGuess& guess) {
  std::map<std::uint64_t, std::size_t> steps;
  for (const Row& row : guess.data.rows()) {
    const auto source = to_integer(row[guess.ends.source]);
    const auto target = to_integer(row[guess.ends.target]);
    if (source && target && ++steps[*target - *source] * 2 > guess.data.rows().size()) {
      return source != target;
    }
  }
  return false;
}

/// Whether the first column is a counter or a time, and the next two are the ends.
bool has_leading_key(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [first, second] = guess.ends;
  const std::size_t third = second + 1;
  const std::size_t rows = data.rows().size();
  if (rows < few_rows || second != first + 1 || data.kind(first) != CellKind::integer ||
      !may_hold_ids(data.kind(third)) || data.kind(second) != data.kind(third)) {
    return false;
  }
  const std::size_t as_guessed = data.shared(first, second);
  const std::size_t as_shifted = data.shared(second, third);
  if (!data.is_increasing(first)) {
    const std::size_t ids = std::max(data.values(second).size(), data.values(third).size());
    return as_guessed == 0 && 4 * as_shifted >= ids && as_shifted >= few_rows &&
           data.values(first).size() >= std::max(few_rows, rows / 8);
  }
  if (data.kind(second) != CellKind::integer) return true;
  const double ratio = (data.greatest(second) + 1) / (data.greatest(third) + 1);
  if (is_mostly_path(guess) || ratio > 4 || ratio < 0.25) return false;
  const auto is_loop = [&](const Row& row) {
    return row[guess.ends.source] == row[guess.ends.target];
  };
  return rows >= many_rows || as_shifted > as_guessed || std::ranges::any_of(data.rows(), is_loop);
}

Finding row_counter(const EndsGuess& guess) {
  const std::size_t first = guess.ends.source;
  const bool is_named_key =
      guess.names.size() > guess.ends.target + 1 && is_row_key_name(heading_of(guess, first));
  if (!is_named_key && !has_leading_key(guess)) return std::nullopt;
  return other_columns(guess, fmt::format("column {} seems to number the rows", first + 1),
                       first + 1);
}

/// Then the names do not stand above their columns.
Finding header_of_other_width(const EndsGuess& guess) {
  const Columns& data = guess.data;
  if (guess.names.empty()) return std::nullopt;
  if (data.narrowest() > guess.names.size() && has_leading_key({data, {}, {0, 1}, {}, nullptr})) {
    return other_columns(guess, "the rows have a column more than the header, such as row names",
                         1);
  }
  const auto is_narrower = [&](const Row& row) { return row.width < guess.names.size(); };
  const bool has_spaces = guess.names.size() >= data.widest() + 2 && guess.ends != Ends{0, 1};
  if (!has_spaces || !std::ranges::all_of(data.rows(), is_narrower) ||
      data.rows()[0].place.text().find_first_of(",;\t|") != std::string_view::npos) {
    return std::nullopt;
  }
  return EndsDoubt{{"the header has more names than the rows have fields"}, {{0, 1}}};
}

Finding vertex_table(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [first, second] = guess.ends;
  if (data.rows().size() < 2 || !data.is_unique(first)) return std::nullopt;
  const bool is_unlike = data.kind(second) != CellKind::empty && !data.are_alike(first, second);
  const bool is_keyed = is_vertex_key_name(heading_of(guess, first)) &&
                        (is_unlike || !is_vertex_column_name(heading_of(guess, second)));
  bool is_table = is_keyed && data.widest() <= second + 1;
  if (guess.earlier) {
    const bool has_other_header =
        !guess.names.empty() && !std::ranges::equal(guess.names, guess.earlier->header);
    is_table = has_other_header || data.widest() == 1 || (is_unlike && guess.earlier->like_ids);
  } else if (const auto ends = likeliest_ends(data, 0); is_keyed || is_unlike) {
    is_table |= !ends || (is_keyed && !is_row_key_name(heading_of(guess, first)));
  }
  if (!is_table) return std::nullopt;
  const std::string cause = fmt::format(
      "it looks like a table of vertices, as column {} names each once: give such a file with "
      "--vertices, beside the file of edges",
      first + 1);
  return guess.earlier ? EndsDoubt{{cause}} : other_format(guess, cause, {});
}

Finding unlike_ends(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [source, target] = guess.ends;
  // With two columns there is no other choice, and a missing end has a message of its own.
  if (data.are_alike(source, target) || data.widest() <= std::max(source, target) + 1 ||
      data.kind(source) == CellKind::empty || data.kind(target) == CellKind::empty) {
    return std::nullopt;
  }
  return other_columns(guess, fmt::format("columns {} and {} hold different kinds of values",
                                          source + 1, target + 1));
}

/// With only numbers or a dictionary after the ends, no other column could be an end.
Finding other_names(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [source, target] = guess.ends;
  const auto is_name = [](std::string_view cell) {
    return kind_of(cell) == CellKind::word && !cell.starts_with('{') && !looks_like_weight(cell);
  };
  bool has_names = false;
  for (auto column = target + 1; column < std::min(data.widest(), most_compared_columns);
       ++column) {
    has_names |= 2 * data.count(column, is_name) > data.rows().size();
  }
  if (!has_names) return std::nullopt;
  const std::size_t shared = data.shared(source, target);
  const auto rival = likeliest_ends(data, 0);
  if (rival && data.kind(rival->source) == CellKind::word &&
      data.shared(rival->source, rival->target) > 2 * shared + (rival->source > target ? 2 : 0)) {
    return other_columns(guess, fmt::format("columns {} and {} have the most ids in common",
                                            rival->source + 1, rival->target + 1));
  }
  const auto is_numbered_alike = [&](const Row& row) {
    const std::string shape = shape_of(row[guess.ends.source]);
    return shape.find('0') != shape.npos && shape == shape_of(row[guess.ends.target]);
  };
  if (shared > 0 || data.kind(source) == CellKind::integer ||
      2 * std::ranges::count_if(data.rows(), is_numbered_alike) > std::ssize(data.rows())) {
    return std::nullopt;
  }
  return other_columns(guess, fmt::format("columns {} and {} have no id in common, and more "
                                          "columns hold names",
                                          source + 1, target + 1));
}

struct DoubtRule {
  Finding (*check)(const EndsGuess&);
  Evidence overruled_by;  ///< And by any stronger evidence.
};

constexpr DoubtRule doubt_rules[] = {{cut_tuples, Evidence::options},
                                     {lists_in_cells, Evidence::options},
                                     {adjacency_matrix, Evidence::earlier_shard},
                                     {ragged_rows, Evidence::earlier_shard},
                                     {header_of_other_width, Evidence::options},
                                     {dates_as_ends, Evidence::options},
                                     {vertex_table, Evidence::names},
                                     {row_counter, Evidence::earlier_shard},
                                     {unlike_ends, Evidence::earlier_shard},
                                     {other_names, Evidence::earlier_shard}};

}  // namespace

std::optional<EndsDoubt> find_doubt(const EndsGuess& guess) {
  if (guess.data.rows().empty()) return std::nullopt;
  for (const DoubtRule& rule : doubt_rules) {
    if (guess.evidence >= rule.overruled_by) continue;
    if (Finding finding = rule.check(guess)) return finding;
  }
  return std::nullopt;
}

}  // namespace brink::io
