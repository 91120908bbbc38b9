#include "io/text/records.hpp"

#include <algorithm>

#include "brink/io/memory.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// Inside quotes, a doubled quote stands for one.
std::size_t closing_quote(std::string_view text, std::size_t opening) {
  std::size_t at = text.find('"', opening + 1);
  while (at != none && at + 1 < text.size() && text[at + 1] == '"') at = text.find('"', at + 2);
  return at;
}

bool is_padding(char c, char separator) { return is_blank(c) && c != separator; }

bool opens_field(std::string_view record, std::size_t quote, char separator) {
  while (quote > 0 && is_padding(record[quote - 1], separator)) --quote;
  return quote == 0 || record[quote - 1] == separator || record.substr(0, quote) == byte_order_mark;
}

std::size_t break_size(std::string_view text, std::size_t at) {
  if (at == text.size()) return 0;
  return text[at] == '\r' && at + 1 < text.size() && text[at + 1] == '\n' ? 2 : 1;
}

/// The length of the records that are whole, whatever follows `text`.
std::size_t whole_records(std::string_view text, char separator) {
  if (text.ends_with('\r')) text.remove_suffix(1);  // It may be half of a CRLF.
  if (separator == blanks || text.find('"') == none) return text.find_last_of("\r\n") + 1;
  for (std::size_t whole = 0;;) {
    const Record record = first_record(text.substr(whole), separator);
    if (record.size == record.text.size()) return whole;
    whole += record.size;
  }
}

}  // namespace

bool Dialect::is_comment(std::string_view line) const {
  if (comments == Comments::dimacs) return line[0] == 'c' || line.starts_with("n ");
  if (comments == Comments::tntp) return line[0] == '~' || line[0] == '<';
  if (comments == Comments::spaced_hash) return line == "#" || line.starts_with("# ");
  if (line[0] != '#' && line[0] != '%') return line.starts_with("// ");
  if (is_cell_error(line.substr(0, line.find_first_of(" \t,;")))) return false;
  if (comments == Comments::marks || line.size() == 1 || is_blank(line[1]) || line[1] == line[0]) {
    return true;
  }
  return (separator == blanks ? line.find_first_of(" \t") : line.find(separator)) == none;
}

Record first_record(std::string_view text, char separator) {
  std::uint64_t lines = 1;
  std::size_t at = 0;
  for (; at < text.size(); ++at) {
    const char c = text[at];
    if (static_cast<unsigned char>(c) > '"') continue;
    if (is_break(c)) break;
    if (c != '"' || separator == blanks || !opens_field(text, at, separator)) continue;
    const std::size_t close = std::min(closing_quote(text, at), text.size() - 1);
    for (; at < close; ++at) lines += is_break(text[at]) && break_size(text, at) == 1 ? 1 : 0;
  }
  return {text.substr(0, at), at + break_size(text, at), lines};
}

void check_length(const Record& record, const Dialect& dialect) {
  if (record.text.size() <= dialect.longest_record) return;
  // Only so much of the record is sure to be here, wherever the shares begin.
  const bool quoted = record.text.substr(0, dialect.longest_record).find_first_of("\r\n") != none;
  throw BadLine("{} the limit of {}",
                quoted ? "a quote is not closed within" : "the line is longer than",
                readable_bytes(dialect.longest_record));
}

std::string_view peek_records(Source& source, std::size_t count, const Dialect& dialect) {
  std::string_view text = source.peek(count);
  if (text.size() < count) return text;
  if (const std::size_t whole = whole_records(text, dialect.separator))
    return text.substr(0, whole);
  for (;;) {
    count = std::min(2 * count + 64, dialect.longest_record + 3);
    text = source.peek(count);
    const Record record = first_record(text, dialect.separator);
    if (record.size < count || count > dialect.longest_record + 2)
      return text.substr(0, record.size);
  }
}

std::vector<std::string_view> split_records(std::string_view text, std::size_t count,
                                            const Dialect& dialect) {
  std::vector<std::string_view> runs;
  for (std::size_t left = count; left > 0; --left) {
    MemorySource source(text);
    runs.push_back(left == 1 ? text : peek_records(source, text.size() / left + 1, dialect));
    text.remove_prefix(runs.back().size());
  }
  return runs;
}

std::size_t Fields::filled() const {
  std::size_t count = size();
  while (count > 0 && fields_[count - 1].empty()) --count;
  return count;
}

/// Moves a quoted field from the start of `rest`. False if its quotes are just part of the text.
bool Fields::take_quoted(std::string_view& rest, char separator) {
  const std::size_t close = closing_quote(rest, 0);
  if (close == none) {
    if (separator == blanks) return false;
    throw BadLine("a quote is not closed");
  }
  std::string_view field = rest.substr(1, close - 1);
  std::size_t end = close + 1;
  while (separator != blanks && end < rest.size() && is_padding(rest[end], separator)) ++end;
  if (end < rest.size() && !(separator == blanks ? is_blank(rest[end]) : rest[end] == separator)) {
    if (field.find_first_of("\r\n") != none) throw BadLine("a quote is not closed");
    if (separator == blanks) return false;
    end = std::min(rest.find(separator, end), rest.size());
    field = trimmed(rest.substr(0, end));
  } else if (field.find('"') != none) {
    const std::size_t begin = unescaped_.size();
    for (std::size_t i = 0; i < field.size(); i += field[i] == '"' ? 2 : 1) unescaped_ += field[i];
    field = std::string_view(unescaped_).substr(begin);
  }
  quoted_.push_back(fields_.size());
  fields_.push_back(field);
  rest.remove_prefix(end);
  return true;
}

void Fields::split_at_blanks(std::string_view rest) {
  while (!(rest = trimmed(rest)).empty()) {
    if (fields_.size() >= 2 && rest[0] == '#') return;
    if (fields_.size() >= 2 && rest[0] == '{') return fields_.push_back(rest);
    if (rest[0] != '"' || !take_quoted(rest, blanks)) fields_.push_back(take_word(rest));
  }
}

void Fields::split(std::string_view record, char separator) {
  fields_.clear();
  quoted_.clear();
  unescaped_.clear();
  if (unescaped_.capacity() < record.size())
    unescaped_.reserve(record.size());  // Keeps views valid.
  if (separator == blanks) return split_at_blanks(record);
  for (std::string_view rest = record;; rest.remove_prefix(1)) {
    while (!rest.empty() && is_padding(rest[0], separator)) rest.remove_prefix(1);
    // NetworkX does not quote the commas in its dictionaries.
    if (fields_.size() >= 2 && rest.starts_with("{'") && trimmed(rest).ends_with('}')) {
      return fields_.push_back(trimmed(rest));
    }
    if (!rest.starts_with('"') || !take_quoted(rest, separator)) {
      std::size_t end = 0;
      while (end < rest.size() && rest[end] != separator) ++end;
      fields_.push_back(trimmed(rest.substr(0, end)));
      rest.remove_prefix(end);
    }
    if (rest.empty()) return;
  }
}

}  // namespace brink::io
