#include "io/text/lines.hpp"

#include "io/string_utils.hpp"

namespace brink::io {

Lines::Lines(std::string_view text) : all_(text), start_{text.size() - without_mark(text).size()} {}

bool Lines::next(char separator) {
  start_ = end();
  record_ = first_record(all_.substr(start_.offset), separator);
  if (record_.size == 0) record_.lines = 0;
  return record_.size > 0;
}

bool Lines::next_content(std::string_view comment_marks) {
  while (next()) {
    if (!text().empty() && comment_marks.find(text()[0]) == std::string_view::npos) return true;
  }
  return false;
}

bool Lines::next_row(const Dialect& dialect) {
  // A comment is found as a plain line, because a quote in it opens no field.
  for (Lines line = *this; line.next(); *this = line) {
    if (line.text().empty() || !dialect.is_comment(line.text())) return next(dialect.separator);
  }
  return false;
}

std::string_view Lines::text() const { return trimmed(record_.text); }

}  // namespace brink::io
