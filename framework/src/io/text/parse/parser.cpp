#include "io/text/parse/parser.hpp"

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/advice.hpp"

namespace brink::io {

void Findings::merge(const Findings& other) {
  metadata.merge(other.metadata);
  repeated_header |= other.repeated_header;
  saw_weight_key |= other.saw_weight_key;
  imbalance += other.imbalance;
}

void Parser::parse(std::string_view text) {
  while (!text.empty()) {
    // In a file whose rows are never regular, trying every one would cost more than parsing it.
    if (fast_rows_ && (slow_rows_ < 8 || slow_rows_ % 64 == 0)) {
      const std::uint64_t taken = fast_rows_->take(text);
      lines += taken;
      if (taken > 0) slow_rows_ = 0;
    }
    ++slow_rows_;
    const Record record = first_record(text, format_.dialect.separator);
    parse_record(record);
    lines += record.lines;
    text.remove_prefix(record.size);
  }
}

std::optional<std::string_view> Parser::content_of(const Record& record) const {
  const std::string_view content = trimmed(without_mark(record.text));
  if (content.empty() || content == dos_end_of_file) return "";
  if (format_.dialect.is_comment(content)) return std::nullopt;
  return content;
}

void Parser::parse_record(const Record& record) {
  check_length(record, format_.dialect);
  if (const auto content = content_of(record)) {
    return content->empty() ? parse_empty_row() : parse_row(without_mark(record.text));
  }
  if (record.lines > 1) throw BadLine("a quote in this comment is not closed");
  findings.metadata.read(without_mark(record.text));
}

VertexNumber Parser::parse_index(std::string_view word) const {
  const auto index = to_integer(word);
  if (index && *index >= 1 && *index <= format_.vertices) return *index - 1;
  if (!index && !to_integer<std::int64_t>(word)) {
    throw BadLine("{} is not a vertex index", shown(word));
  }
  throw BadLine("index {} is outside the declared range, 1 to {}", word,
                format_.vertices.value_or(0));
}

void Parser::add_ids(EdgeSink& sink, std::string_view source, std::string_view target,
                     double weight) {
  if (!sink.has_names()) {
    const auto from = to_exact_integer(source);
    const auto to = from ? to_exact_integer(target) : std::nullopt;
    if (from && to) return sink.add(*from, *to, weight);
    if (!first_name) first_name = {std::string(from ? target : source), lines};
  }
  for (const std::string_view name : {source, target}) {
    if (!is_text(name))
      throw BadLine("the id {} is not UTF-8 text: save the file as UTF-8", shown(name));
    if (name.size() > Dialect().longest_record) throw BadLine("an id is longer than 1 MiB");
  }
  sink.add_names(source, target, weight);
}

void Parser::check_present(std::size_t field) const {
  if (!is_missing_value(fields_[field]) || fields_.is_quoted(field)) return;
  throw BadLine("column {} has {}, which stands for a missing value: mend or remove such rows{}",
                field + 1, shown(fields_[field]),
                advice_line({"it is the name of a vertex", "--literal-ids"}));
}

}  // namespace brink::io
