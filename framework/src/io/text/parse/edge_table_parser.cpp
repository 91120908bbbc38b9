// The general parser for a table with one edge a row. A row that FastRowParser calls regular must
// pass all the checks here, so each is about a row of another width or with unusual cells.

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/advice.hpp"
#include "io/text/parse/parser.hpp"

namespace brink::io {
namespace {

class EdgeTableParser final : public Parser {
 public:
  EdgeTableParser(const EdgeTable& table, const ParserSetup& setup)
      : Parser(setup),
        table_(table),
        seeks_key_(table.weight_key && !format_.has_weights && !options_.weight_column.empty()) {
    const bool weighted = output_.edges.weighted;
    const bool has_plain_weight = !table.weight_key && table.decimal_mark == DecimalMark::point;
    if (table.bipartite || seeks_key_ || (weighted && !has_plain_weight)) return;
    RegularRow row{format_.dialect.separator, table.width, table.source, table.target};
    if (weighted) row.weight = table.weight;
    if (table.marker) row.fixed = {table.marker->column, table.marker->usual};
    row.ends_with_dictionary = table.weight_key && row.separator == blanks;
    row.allows_names = !format_.metadata.guarded && format_.dialect.comments != Comments::tntp;
    if (table.source < table.header.size()) row.source_heading = table.header[table.source];
    fast_rows_.emplace(row, options_.weights, output_.edges);
  }

 private:
  void parse_row(std::string_view row) override {
    fields_.split(row, format_.dialect.separator);
    const std::string_view source = fields_[table_.source];
    const std::string_view target = fields_[table_.target];
    if (source.empty() || target.empty()) {
      if (fields_.filled() == 0) return;
      throw BadLine("an edge needs two ids, but column {} is empty or missing",
                    (source.empty() ? table_.source : table_.target) + 1);
    }
    if (repeats_header(source, target)) {
      findings.repeated_header = true;
      return;
    }
    if (!table_.literal_ids) {
      check_present(table_.source);
      check_present(table_.target);
    }
    if (table_.thousands_possible) check_thousands();
    if (options_.source_column.empty() && name_seems_split() && !to_real(source)) {
      throw BadLine(
          "this row has {} fields and the first has {}: put quotes around a name that holds the "
          "separator{}",
          fields_.filled(), table_.width, advice_to_ignore_extra_fields());
    }
    const bool both_ways = table_.marker && stands_for_two_arcs(*table_.marker);
    const double weight = weight_of_row();
    add_edge(source, target, weight);
    if (both_ways && source != target) add_edge(target, source, weight);
  }

  void add_edge(std::string_view source, std::string_view target, double weight) {
    if (table_.bipartite) {
      return add_ids(output_.edges, fmt::format("left:{}", source), fmt::format("right:{}", target),
                     weight);
    }
    if (format_.metadata.guarded) {
      if (has_guard(source)) source.remove_prefix(1);
      if (has_guard(target)) target.remove_prefix(1);
    }
    add_ids(output_.edges, source, target, weight);
  }

  bool repeats_header(std::string_view source, std::string_view target) const {
    const auto& header = table_.header;
    return std::max(table_.source, table_.target) < header.size() &&
           source == header[table_.source] && target == header[table_.target] &&
           !to_integer(source) && !format_.metadata.exact;
  }

  std::string advice_to_ignore_extra_fields() const {
    return advice_line(
        {"the extra fields mean nothing", fmt::format("--source-column {} --target-column {}",
                                                      table_.source + 1, table_.target + 1)});
  }

  /// A separator inside a name shifts the columns, and shows only in the width of the row.
  bool name_seems_split() const {
    const std::size_t width = fields_.filled();
    if (table_.weight_key || table_.width == 2) return width > table_.width;
    if (format_.dialect.separator == blanks) return width == 2;
    return width > table_.width && table_.number_column && !to_real(fields_[*table_.number_column]);
  }

  void check_thousands() const {
    const std::size_t last_id = std::max(table_.source, table_.target);
    if (fields_.filled() <= table_.width || !is_integer(fields_[last_id + 1])) return;
    for (const std::size_t id : {table_.source, table_.target}) {
      if (!are_thousands(fields_[id], fields_[id + 1])) continue;
      throw BadLine(
          "this row is wider than the header, so an id may be {0} or \"{0},{1}\": write ids "
          "without commas{2}",
          fields_[id], fields_[id + 1], advice_to_ignore_extra_fields());
    }
  }

  bool stands_for_two_arcs(const MarkerColumn& marker) const {
    const std::string word = lower_case(fields_[marker.column]);
    if (marker.kind == MarkerColumn::Kind::removal) {
      if (!word.starts_with('-')) return false;
      throw BadLine(
          "this row of a dynamic network removes an edge, and Brink reads only graphs "
          "that do not change: save the edges that exist at one time");
    }
    if (word.empty() || word == lower_case(marker.usual)) return false;
    if (word == "undirected") return true;
    throw BadLine("column {} says {} here, but {} in the first rows{}{}", marker.column + 1,
                  shown(fields_[marker.column]), shown(marker.usual),
                  advice_line({"every row is an edge both ways", "--undirected"}),
                  advice_line({"every row is one arc", "--directed"}));
  }

  double weight_of_row() {
    if (!table_.weight) {
      if (options_.weights != Weights::ignore && table_.header.empty() && table_.width == 2 &&
          looks_like_weight(fields_[2])) {
        throw BadLine("this row has a weight, but the first rows have none");
      }
      return 1;
    }
    const std::string_view cell = fields_[*table_.weight];
    if (table_.weight_key) return attribute_weight(cell, *table_.weight_key);
    if (!output_.edges.weighted) return 1;
    if (format_.dialect.separator == ',' && *table_.weight + 1 == table_.header.size() &&
        fields_.filled() > table_.width && is_integer(cell) && is_integer(fields_[table_.width])) {
      throw BadLine(
          "the weight may be {} or \"{},{}\": use a decimal point, or name the extra column", cell,
          cell, fields_[table_.width]);
    }
    return parse_weight(cell, options_.weights, table_.decimal_mark);
  }

  /// A missing weight is 1, as NetworkX takes it.
  double attribute_weight(std::string_view dictionary, const std::string& key) {
    if (!output_.edges.weighted) {
      if (seeks_key_) findings.saw_weight_key |= has_attribute(dictionary, key);
      return 1;
    }
    const auto value = find_attribute(dictionary, key);
    findings.saw_weight_key |= value.has_value();
    return value ? parse_weight(*value, options_.weights) : 1;
  }

  const EdgeTable& table_;
  bool seeks_key_;  // The options name a key that the first rows lack, and that must exist.
};

}  // namespace

std::unique_ptr<Parser> make_parser(const EdgeTable& table, const ParserSetup& setup) {
  return std::make_unique<EdgeTableParser>(table, setup);
}

}  // namespace brink::io
