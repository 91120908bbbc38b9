// Nearly all rows of a large file are two integers and perhaps a weight. A tight loop takes those,
// and leaves any other row, and every refusal, to the general code below it.

#include <fast_float/fast_float.h>

#include <array>

#include "io/refuse.hpp"
#include "io/text/digits.hpp"
#include "io/text/parser.hpp"
#include "io/text/weights.hpp"

namespace brink::io {
namespace {

/// The tight loop gives up on a row whose unused fields are longer.
constexpr std::ptrdiff_t longest_rest = 128;
constexpr std::ptrdiff_t plain_row_reach = 4 * digits_reach + longest_rest;

bool take_weight(const char*& at, double& weight) {
  const char* const first = at;
  std::uint64_t whole = 0;
  if (take_digits(at, whole) && is_break(*at)) {
    weight = static_cast<double>(whole);
    return true;
  }
  const auto [end, error] = fast_float::from_chars(first, first + digits_reach + 8, weight);
  at = end;
  return error == std::errc();
}

}  // namespace

VertexNumber Parser::parse_index(std::string_view word) const {
  const auto index = to_integer(word);
  if (index && *index >= 1 && *index <= layout_.vertices) return *index - 1;
  if (!index && !to_integer<std::int64_t>(word))
    throw BadLine("{} is not a vertex index", shown(word));
  throw BadLine("index {} is outside the declared range, 1 to {}", word,
                layout_.vertices.value_or(0));
}

RowParser::RowParser(const Layout& layout, const ReadOptions& options, EdgeSink& sink)
    : Parser(layout, options, sink) {
  const bool has_plain_weight =
      layout.weight == 2 && !layout.attributes && !layout.decimal_comma && !layout.skew;
  has_plain_rows_ = layout.source == 0 && layout.target == 1 && layout.least_fields <= 3 &&
                    !layout.bipartite && (!sink.weighted || has_plain_weight);
  forbids_third_field_ = layout.family == Family::edge_list && options.weights != Weights::ignore &&
                         !layout.weight && layout.header.empty() && layout.width == 2;
}

template <bool weighted>
const char* RowParser::parse_plain_rows(const char* row, const char* const end) {
  constexpr std::size_t batch = 512;
  std::array<std::uint64_t, 2 * batch> ends;
  std::array<double, weighted ? batch : 1> weights;

  const char tag = layout_.tag;
  const char separator = layout_.syntax.separator;
  const char other_separator = separator == blanks ? '\t' : separator;
  const auto is_separator = [=](char c) { return c == separator || c == other_separator; };
  const std::uint64_t first = layout_.vertices ? 1 : 0;
  const std::uint64_t count = layout_.vertices.value_or(no_vertex_number);
  const bool needs_third = !weighted && layout_.least_fields == 3;
  const bool allows_rest = !forbids_third_field_;
  const bool any_weight = options_.weights != Weights::non_negative;

  for (std::size_t rows = batch; rows == batch;) {
    for (rows = 0; rows < batch && end - row > plain_row_reach; ++rows) {
      const char* at = row;
      if (tag != 0 && (*at++ != tag || *at++ != ' ')) break;
      std::uint64_t source = 0;
      std::uint64_t target = 0;
      if (!take_digits(at, source) || !is_separator(*at++) || !take_digits(at, target)) break;
      if (source - first >= count || target - first >= count) break;
      if constexpr (weighted) {
        if (!is_separator(*at++) || !take_weight(at, weights[rows])) break;
        if (!any_weight && !is_non_negative(weights[rows])) break;
      }
      if (needs_third && !(is_separator(at[0]) && at[1] > '#')) break;
      if (*at != '\n') {
        if (is_separator(*at) && allows_rest) {
          for (const char* stop = at + longest_rest; at < stop && !is_break(*at) && *at != '"';)
            ++at;
        }
        if (!is_break(*at)) break;
        if (at[0] == '\r' && at[1] == '\n') ++at;
      }
      ends[2 * rows] = source - first;
      ends[2 * rows + 1] = target - first;
      row = at + 1;
    }
    if (rows > 0) sink_.add_batch({ends.data(), 2 * rows}, weights.data());
    lines += rows;
  }
  return row;
}

void RowParser::parse(std::string_view text) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at < end;) {
    if (has_plain_rows_ && !sink_.has_names()) {
      at = sink_.weighted ? parse_plain_rows<true>(at, end) : parse_plain_rows<false>(at, end);
    }
    const Record record = first_record({at, end}, layout_.syntax.separator);
    parse_record(record);
    lines += record.lines;
    at += record.size;
  }
}

void RowParser::parse_record(const Record& record) {
  check_length(record, layout_.syntax);
  std::string_view text = record.text;
  if (text.starts_with(byte_order_mark))
    text.remove_prefix(byte_order_mark.size());  // Joined files.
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
  if (layout_.bipartite) {
    check_names(source, target);
    return sink_.add_names(fmt::format("left:{}", source), fmt::format("right:{}", target),
                           list_weight());
  }
  const auto from = is_digit(source[0]) ? to_exact_integer(source) : std::nullopt;
  const auto to = from ? to_exact_integer(target) : std::nullopt;
  if (from && to && !sink_.has_names()) return sink_.add(*from, *to, list_weight());
  if (!to) check_names(source, target);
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
  // A separator inside a name shifts the columns, and shows only in the width of the row.
  const std::size_t width = fields_.filled();
  const bool spaced = layout_.syntax.separator == blanks;
  const bool shifted = layout_.attributes   ? width > 3
                       : layout_.width == 2 ? width > 2
                                            : spaced && width == 2;
  if (shifted && options_.source_column.empty() && !to_real(source)) {
    throw BadLine(
        "this row has {} fields and the first has {}: put quotes around a name that holds "
        "the separator, or give --source-column 1 to ignore the extra fields",
        width, layout_.width);
  }
}

double RowParser::list_weight() {
  if (forbids_third_field_ && looks_like_weight(fields_[2])) {
    throw BadLine("this row has a weight, but the first rows have none");
  }
  if (!sink_.weighted) return 1;
  const std::string_view cell = fields_[layout_.weight.value_or(2)];
  if (!layout_.attributes) return parse_weight(cell, layout_, options_.weights);
  if (!cell.starts_with('{')) throw BadLine("expected attributes in braces, as in the first row");
  const auto value = find_attribute(cell, layout_.weight_key);
  saw_weight |= value.has_value();
  return value ? parse_weight(*value, layout_, options_.weights) : 1;  // As NetworkX takes it.
}

}  // namespace brink::io
