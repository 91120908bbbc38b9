#include "io/text/detect/schema.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/header.hpp"

namespace brink::io {
namespace {

std::size_t column_for(const TableSample& sample, const std::string& option) {
  const std::size_t width = std::max(sample.width, sample.data.widest());
  if (const auto number = to_integer(option)) {
    if (*number >= 1 && *number <= width) return *number - 1;
    throw BadLine("there is no column {}: the columns are 1 to {}", option, width);
  }
  if (const auto found = find_column(sample.names, option)) return *found;
  if (sample.names.empty()) {
    throw BadLine("no column is named {}: there is no header, so give a number from 1 to {}",
                  shown(option), width);
  }
  std::vector<std::string> names(std::min<std::size_t>(sample.names.size(), 30));
  for (std::size_t i = 0; i < names.size(); ++i) names[i] = shown(sample.names[i]);
  throw BadLine("no column is named {}: the columns are {}", shown(option), fmt::join(names, ", "));
}

/// The first two columns that are neither an index nor the weight.
Ends first_usable_columns(const TableSample& sample) {
  std::vector<std::size_t> usable;
  for (std::size_t i = 0; i < sample.names.size(); ++i) {
    if (!is_index_name(sample.names[i]) && plain_name(sample.names[i]) != "weight") {
      usable.push_back(i);
    }
  }
  if (usable.size() >= 2) return {usable[0], usable[1]};
  const std::size_t margin = sample.data.margin();
  return {margin, margin + 1};
}

bool has_dictionaries(const TableSample& sample) {
  const auto rows = sample.data.rows();
  return sample.names.empty() && !rows.empty() && rows[0].cells.size() > 2 &&
         rows[0].cells.back().starts_with('{');
}

std::optional<std::size_t> weight_column(const TableSample& sample, Ends ends,
                                         const ReadOptions& options) {
  if (!options.weight_column.empty()) return column_for(sample, options.weight_column);
  std::optional<std::size_t> weight = named_weight(sample.names);
  if (weight && options.weights != Weights::ignore) {
    find_column(sample.names, sample.names[*weight]);  // Refuses a name that two columns have.
  }
  const std::size_t third = sample.data.margin() + 2;
  const bool is_third_free =
      sample.names.empty() ||
      (sample.names_are_comment && third < sample.names.size() &&
       !is_time_name(sample.names[third]) && std::max(ends.source, ends.target) < third);
  if (!weight && is_third_free && sample.data.count(third, looks_like_weight) > 0) weight = third;
  return weight == ends.source || weight == ends.target ? std::nullopt : weight;
}

DecimalMark find_decimal_mark(const TableSample& sample, std::size_t weight) {
  const auto seen = [&](char mark) {
    return sample.data.count(weight, [&](auto cell) { return shows_decimal_mark(cell, mark); }) > 0;
  };
  if (seen(',')) return DecimalMark::comma;
  return sample.separator == ';' && !seen('.') ? DecimalMark::unknown : DecimalMark::point;
}

std::optional<std::size_t> first_number_column(const TableSample& sample, Ends ends) {
  const auto is_number = [](std::string_view cell) { return to_real(cell).has_value(); };
  for (auto i = std::max(ends.source, ends.target) + 1; i < sample.names.size(); ++i) {
    if (2 * sample.data.count(i, is_number) >= sample.data.rows().size()) return i;
  }
  return std::nullopt;
}

/// Where every row is wider than the header, only a group like 003 speaks against an extra column.
bool may_hold_thousands(const TableSample& sample, Ends ends) {
  return std::ranges::any_of(sample.data.rows(), [&](const Row& row) {
    const std::string_view group = row[ends.source + 1];
    return row.cells.size() <= sample.width ||
           (are_thousands(row[ends.source], group) && group[0] == '0');
  });
}

/// Gephi's column "Type". Its usual value is "Undirected" only if no row is directed.
std::optional<MarkerColumn> direction_column(const TableSample& sample) {
  for (std::size_t column = 0; column < sample.names.size(); ++column) {
    if (!is_direction_name(sample.names[column])) continue;
    std::string usual;
    bool is_direction = true;
    for (const std::string_view cell : sample.data.values(column)) {
      const std::string word = lower_case(cell);
      is_direction &= word == "directed" || word == "undirected";
      if (usual.empty() || word == "directed") usual = cell;
    }
    if (is_direction && !usual.empty()) return {{MarkerColumn::Kind::direction, column, usual}};
  }
  return std::nullopt;
}

/// Among codes of two capitals, NA is Namibia or North America.
bool has_two_letter_codes(const Columns& data, Ends ends) {
  const auto is_code = [](std::string_view cell) {
    return cell.size() == 2 &&
           std::ranges::all_of(cell, [](char c) { return c >= 'A' && c <= 'Z'; });
  };
  return !data.rows().empty() && std::ranges::all_of(data.rows(), [&](const Row& row) {
    return is_code(row[ends.source]) && is_code(row[ends.target]) && !row.quoted[ends.source] &&
           !row.quoted[ends.target];
  });
}

}  // namespace

EndsGuess choose_ends(const TableSample& sample, const ReadOptions& options,
                      const EdgeTable* earlier) {
  std::optional<Ends> named = named_ends(sample.names);
  if (!named) named = lettered_ends(sample.names);
  const Ends usual = named.value_or(first_usable_columns(sample));
  const bool has_source = !options.source_column.empty();
  const bool has_target = !options.target_column.empty();

  // An end that the options leave open is the usual one, where that is still free.
  Ends ends{has_source ? column_for(sample, options.source_column) : usual.source,
            has_target ? column_for(sample, options.target_column) : usual.target};
  if (ends.source == ends.target && !has_source) ends.source = usual.target;
  if (ends.source == ends.target && !has_target) ends.target = usual.source;
  if (ends.source == ends.target) throw BadLine("source and target are the same column");

  Evidence evidence = named     ? Evidence::names
                      : earlier ? Evidence::earlier_shard
                                : Evidence::position;
  if ((has_source && has_target) || ((has_source || has_target) && ends == usual)) {
    evidence = Evidence::options;
  }
  for (const std::size_t end : {ends.source, ends.target}) {
    if (evidence == Evidence::options || end >= sample.names.size()) continue;
    if (named) find_column(sample.names, sample.names[end]);  // Refuses a name given twice.
    if (plain_name(sample.names[end]) == "weight") {
      throw BadLine("the header has no two columns for the ends of an edge");
    }
  }
  return {sample.data, sample.names, ends, evidence, earlier};
}

EdgeTable choose_schema(const TableSample& sample, Ends ends, const ReadOptions& options) {
  EdgeTable table;
  table.width = sample.width;
  table.source = ends.source;
  table.target = ends.target;
  table.like_ids = sample.data.are_alike(ends.source, ends.target);
  // A missing value among numbers is refused later, with the other kinds of damaged numbers.
  table.literal_ids = options.literal_ids || has_two_letter_codes(sample.data, ends) ||
                      (sample.data.kind(ends.source) == CellKind::integer && table.like_ids &&
                       sample.data.kind(ends.target) != CellKind::mixed);
  if (has_dictionaries(sample)) {
    const bool is_key = is_column_name(options.weight_column);
    table.weight = is_key || options.weight_column.empty()
                       ? sample.data.rows()[0].cells.size() - 1
                       : column_for(sample, options.weight_column);
    if (table.weight == sample.data.rows()[0].cells.size() - 1) {
      table.weight_key = is_key ? options.weight_column : "weight";
    }
    return table;
  }
  table.weight = weight_column(sample, ends, options);
  if (table.weight) table.decimal_mark = find_decimal_mark(sample, *table.weight);
  if (!options.directed) table.marker = direction_column(sample);
  if (sample.names.empty() || sample.names_are_comment) return table;

  table.header = sample.names;
  if (sample.separator != blanks) table.number_column = first_number_column(sample, ends);
  table.thousands_possible =
      sample.separator == ',' && options.source_column.empty() && may_hold_thousands(sample, ends);
  return table;
}

bool shows_weights(const TableSample& sample, const EdgeTable& table) {
  if (!table.weight || !table.weight_key) return table.weight.has_value();
  const std::string& key = *table.weight_key;
  return sample.data.count(*table.weight, [&](auto cell) { return has_attribute(cell, key); }) > 0;
}

std::string describe_columns(const TableSample& sample, const EdgeTable& table,
                             const ReadOptions& options) {
  const auto label = [&](std::size_t column) {
    const std::string name = column < sample.names.size() ? sample.names[column] : "";
    const bool is_printable = !name.empty() && shown(name).size() == name.size() + 2;
    return is_printable ? name : fmt::to_string(column + 1);
  };
  std::string words = fmt::format("columns {} and {}", label(table.source), label(table.target));
  if (options.weights == Weights::ignore) return words;
  return words +
         (table.weight ? ", weights from column " + label(*table.weight) : ", no weight column");
}

}  // namespace brink::io
