// TNTP road networks: lines like "<NUMBER OF NODES> 24", a header behind "~", and one link a row.

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/detect.hpp"
#include "io/text/detect/schema.hpp"

namespace brink::io {
namespace {

/// The names in a header whose columns are separated by tabs, or else the standard ones.
std::vector<std::string> tntp_column_names(std::string_view header) {
  const auto rows = sample(Lines(trimmed(header)), {'\t'});
  if (!rows.empty() && rows[0].cells.size() >= 4) return rows[0].cells;
  return {"init_node", "term_node", "capacity", "length", "free_flow_time",
          "b",         "power",     "speed",    "toll",   "link_type"};
}

}  // namespace

TextFormat detect_tntp(const Head& head, const ReadOptions& options) {
  TextFormat format;
  format.dialect.comments = Comments::tntp;
  format.direction = {true, "TNTP links are"};
  std::string_view header;
  Lines lines(head.text);
  while (lines.next_content() && format.dialect.is_comment(lines.text())) {
    const std::string line = lower_case(lines.text());
    const auto count = to_integer(trimmed(std::string_view(line).substr(line.find('>') + 1)));
    if (line.starts_with('~')) header = lines.text().substr(1);
    if (line.starts_with("<number of links>")) format.entries = count;
    if (line.starts_with("<number of nodes>") && count > 0U) {
      format.metadata.merge({.has_range = true, .first = 1, .last = count.value_or(1)});
    }
  }
  if (!format.entries) {
    refuse(head.name, "it has no <NUMBER OF LINKS>, so it is not the network file of a TNTP set");
  }
  format.body = lines.start();

  const std::vector<Row> rows = sample(Lines(head.text), format.dialect);
  const TableSample table_sample{Columns(rows), tntp_column_names(header), true,
                                 rows.empty() ? 0 : rows[0].width};
  try {
    const bool chosen = !(options.source_column + options.target_column).empty();
    const Ends ends = chosen ? choose_ends(table_sample, options, nullptr).ends : Ends{0, 1};
    EdgeTable table = choose_schema(table_sample, ends, options);
    // Without a column called length, the third is the capacity and no weight.
    if (options.weight_column.empty()) table.weight = named_weight(table_sample.names);
    format.has_weights = table.weight.has_value();
    format.description = "TNTP network, " + describe_columns(table_sample, table, options);
    format.rows = std::move(table);
  } catch (const BadLine& fault) {
    fault.refuse_at(head.name, lines.number());
  }
  return format;
}

}  // namespace brink::io
