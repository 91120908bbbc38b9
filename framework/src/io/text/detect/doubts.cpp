#include "io/text/detect/doubts.hpp"

#include <algorithm>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/detect.hpp"
#include "io/text/detect/header.hpp"
#include "io/text/detect/rival_columns.hpp"

namespace brink::io {
namespace {

/// With fewer rows, a match may well be chance.
constexpr std::size_t few_rows = 3;

EndsDoubt other_format(const EndsGuess& guess, std::string cause, std::vector<Advice> advice) {
  return {{std::move(cause), std::move(advice)}, {guess.ends}};
}

Advice adjacency_advice() {
  return {"each row is a vertex and its neighbours", "--format adjlist"};
}

// The rules for files that are no table of edges. The others are in rival_columns.cpp.

Finding cut_tuples(const EndsGuess& guess) {
  for (const std::size_t end : {guess.ends.source, guess.ends.target}) {
    if (2 * guess.data.count(end, is_balanced) > guess.data.rows().size()) continue;
    const auto begins_with_id = [](std::string_view cell) { return is_integer(take_word(cell)); };
    const bool is_list = guess.data.count(guess.ends.source, begins_with_id) > 0;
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
  if (guess.names.empty() || numbered) return other_format(guess, cause, {adjacency_advice()});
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
  const bool is_ragged = integers ? widths.size() > (one_row_per_vertex ? 1 : 2)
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

Finding vertex_table(const EndsGuess& guess) {
  const Columns& data = guess.data;
  const auto [first, second] = guess.ends;
  if (data.rows().size() < 2 || !data.is_unique(first)) return std::nullopt;
  const bool is_unlike = data.kind(second) != CellKind::empty && !data.are_alike(first, second);
  const bool is_keyed = is_vertex_key_name(guess.heading(first)) &&
                        (is_unlike || !is_vertex_column_name(guess.heading(second)));
  bool is_table = is_keyed && data.widest() <= second + 1;
  if (guess.earlier) {
    const bool has_other_header =
        !guess.names.empty() && !std::ranges::equal(guess.names, guess.earlier->header);
    is_table = has_other_header || data.widest() == 1 || (is_unlike && guess.earlier->like_ids);
  } else if (const auto ends = likeliest_ends(data, 0); is_keyed || is_unlike) {
    is_table |= !ends || (is_keyed && !is_row_key_name(guess.heading(first)));
  }
  if (!is_table) return std::nullopt;
  const std::string cause = fmt::format(
      "it looks like a table of vertices, as column {} names each once: give such a file with "
      "--vertices, beside the file of edges",
      first + 1);
  return guess.earlier ? EndsDoubt{{cause}} : other_format(guess, cause, {});
}

Finding second_header_row(const EndsGuess& guess) {
  const auto rows = guess.data.rows();
  if (guess.names.empty() || rows.size() < few_rows || !is_row_of_units(rows, guess.ends)) {
    return std::nullopt;
  }
  return other_format(guess, "the row below looks like units or a second header: remove it", {});
}

struct DoubtRule {
  Finding (*check)(const EndsGuess&);
  Evidence overruled_by;  ///< And by any stronger evidence.
};

/// Each is tried only if none before it finds anything.
constexpr DoubtRule doubt_rules[] = {{cut_tuples, Evidence::options},
                                     {lists_in_cells, Evidence::options},
                                     {adjacency_matrix, Evidence::options},
                                     {ragged_rows, Evidence::earlier_shard},
                                     {second_header_row, Evidence::options},
                                     {header_of_other_width, Evidence::options},
                                     {dates_as_ends, Evidence::options},
                                     {vertex_table, Evidence::names},
                                     {named_row_key, Evidence::earlier_shard},
                                     {unlike_ends, Evidence::earlier_shard},
                                     {other_names, Evidence::earlier_shard},
                                     {other_integers, Evidence::earlier_shard},
                                     {categories_as_ends, Evidence::earlier_shard}};

}  // namespace

Finding find_doubt(const EndsGuess& guess) {
  if (guess.data.rows().empty()) return std::nullopt;
  for (const DoubtRule& rule : doubt_rules) {
    if (guess.evidence >= rule.overruled_by) continue;
    if (Finding finding = rule.check(guess)) return finding;
  }
  return std::nullopt;
}

}  // namespace brink::io
