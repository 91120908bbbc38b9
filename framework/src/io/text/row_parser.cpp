#include "io/refuse.hpp"
#include "io/text/parser.hpp"
#include "io/text/weights.hpp"
#include "io/words.hpp"

namespace brink::io {

VertexNumber Parser::parse_index(std::string_view word) const {
  const auto index = to_integer(word);
  if (index && *index >= 1 && *index <= layout_.vertices) return *index - 1;
  if (!index && !to_integer<std::int64_t>(word))
    throw BadLine("{} is not a vertex index", shown(word));
  throw BadLine("index {} is outside the declared range, 1 to {}", word,
                layout_.vertices.value_or(0));
}

RowParser::RowParser(const Layout& layout, const ReadOptions& options, EdgeSink& sink)
    : Parser(layout, options, sink), plain_rows_(layout, options.weights, sink) {}

void RowParser::parse(std::string_view text) {
  while (!text.empty()) {
    // In a file whose rows are never plain, trying every one would cost more than parsing it.
    if (misses_ < 8 || misses_ % 64 == 0) {
      const std::uint64_t taken = plain_rows_.take(text);
      lines += taken;
      if (taken > 0) misses_ = 0;
    }
    ++misses_;
    const Record record = first_record(text, layout_.syntax.separator);
    parse_record(record);
    lines += record.lines;
    text.remove_prefix(record.size);
  }
}

void RowParser::parse_record(const Record& record) {
  check_length(record, layout_.syntax);
  std::string_view text = without_mark(record.text);
  const std::string_view content = trimmed(text);
  if (content.empty() || content == "\x1A") return;  // DOS ended a file with that byte.
  if (layout_.is_comment(content)) {
    if (record.lines > 1) throw BadLine("a quote in this comment is not closed");
    note.read(content);
    return;
  }
  if (layout_.tag != 0 && take_word(text) != std::string_view(&layout_.tag, 1)) {
    throw BadLine("expected a line that begins with \"{}\", not {}", layout_.tag, shown(content));
  }
  fields_.split(text, layout_.syntax.separator);
  layout_.family == Family::edge_list ? add_list_row() : add_entry();
}

void RowParser::add_entry() {
  if (fields_.size() < layout_.least_fields) {
    throw BadLine("an entry needs {} numbers, but this has {}", layout_.least_fields,
                  fields_.size());
  }
  const VertexNumber source = parse_index(fields_[0]);
  const VertexNumber target = parse_index(fields_[1]);
  sink_.add(source, target,
            sink_.weighted ? parse_weight(fields_[2], layout_, options_.weights) : 1);
}

void RowParser::add_list_row() {
  std::string_view source = fields_[layout_.source];
  std::string_view target = fields_[layout_.target];
  if (source.empty() || target.empty()) {
    if (fields_.filled() == 0) return;
    throw BadLine("an edge needs two ids, but column {} is empty or missing",
                  (source.empty() ? layout_.source : layout_.target) + 1);
  }
  if (repeats_header(source, target)) {
    skipped_header = true;
    return;
  }
  if (layout_.thousands_possible) check_thousands();
  if (layout_.bipartite) {
    check_names(source, target);
    return sink_.add_names(fmt::format("left:{}", source), fmt::format("right:{}", target),
                           list_weight());
  }
  const auto from = is_digit(source[0]) ? to_exact_integer(source) : std::nullopt;
  const auto to = from ? to_exact_integer(target) : std::nullopt;
  if (from && to && !sink_.has_names()) return sink_.add(*from, *to, list_weight());
  if (!to) check_names(source, target);
  if (!sink_.has_names()) first_name = {std::string(from ? target : source), lines};
  if (layout_.note.guarded) {
    if (source[0] == '\'' && needs_guard(source.substr(1))) source.remove_prefix(1);
    if (target[0] == '\'' && needs_guard(target.substr(1))) target.remove_prefix(1);
  }
  sink_.add_names(source, target, list_weight());
}

bool RowParser::repeats_header(std::string_view source, std::string_view target) const {
  const auto& header = layout_.header;
  return std::max(layout_.source, layout_.target) < header.size() &&
         source == header[layout_.source] && target == header[layout_.target] &&
         !to_integer(source) && !layout_.note.exact;
}

void RowParser::check_names(std::string_view source, std::string_view target) const {
  for (const std::string_view name : {source, target}) {
    if (!is_text(name))
      throw BadLine("the id {} is not UTF-8 text: save the file as UTF-8", shown(name));
  }
  if (options_.source_column.empty() && !to_real(source) && name_seems_split()) {
    throw BadLine(
        "this row has {} fields and the first has {}: put quotes around a name that holds "
        "the separator, or give --source-column 1 to ignore the extra fields",
        fields_.filled(), layout_.width);
  }
}

/// A separator inside a name shifts the columns, and shows only in the width of the row.
bool RowParser::name_seems_split() const {
  const std::size_t width = fields_.filled();
  if (layout_.attributes) return width > 3;
  if (layout_.width == 2) return width > 2;
  if (layout_.syntax.separator == blanks) return width == 2;
  return width > layout_.width && layout_.number_column &&
         !to_real(fields_[*layout_.number_column]);
}

void RowParser::check_thousands() const {
  const std::size_t last_id = std::max(layout_.source, layout_.target);
  if (fields_.filled() <= layout_.width || !is_integer(fields_[last_id + 1])) return;
  for (const std::size_t id : {layout_.source, layout_.target}) {
    if (!are_thousands(fields_[id], fields_[id + 1])) continue;
    throw BadLine(
        "this row is wider than the header, so an id may be {0} or \"{0},{1}\": write ids without "
        "commas, or give --source-column {2} to ignore the extra fields",
        fields_[id], fields_[id + 1], layout_.source + 1);
  }
}

double RowParser::list_weight() {
  if (options_.weights != Weights::ignore && !layout_.weight && layout_.header.empty() &&
      layout_.width == 2 && looks_like_weight(fields_[2])) {
    throw BadLine("this row has a weight, but the first rows have none");
  }
  if (!sink_.weighted) return 1;
  const std::string_view cell = fields_[layout_.weight.value_or(2)];
  if (layout_.syntax.separator == ',' && layout_.weight == layout_.header.size() - 1 &&
      fields_.filled() > layout_.width && is_integer(cell) && is_integer(fields_[layout_.width])) {
    throw BadLine(
        "the weight may be {} or \"{},{}\": use a decimal point, or name the extra column", cell,
        cell, fields_[layout_.width]);
  }
  if (!layout_.attributes) return parse_weight(cell, layout_, options_.weights);
  if (!cell.starts_with('{')) throw BadLine("expected attributes in braces, as in the first row");
  const auto value = find_attribute(cell, layout_.weight_key);
  saw_weight |= value.has_value();
  return value ? parse_weight(*value, layout_, options_.weights) : 1;  // As NetworkX takes it.
}

}  // namespace brink::io
