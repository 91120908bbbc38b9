#include "io/text/layout.hpp"

#include "io/words.hpp"

namespace brink::io {

bool Layout::is_comment(std::string_view line) const {
  if (family == Family::dimacs) return line[0] == 'c';
  if (line[0] != '#' && line[0] != '%') return line.starts_with("// ");
  if (is_cell_error(line.substr(0, line.find_first_of(" \t,;")))) return false;
  if (!marks_in_names || line.size() == 1 || is_blank(line[1]) || line[1] == line[0]) return true;
  return line.find_first_of(syntax.separator == blanks
                                ? " \t"
                                : std::string(1, syntax.separator)) == std::string_view::npos;
}

Lines::Lines(std::string_view text)
    : all_(text), offset_(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0) {}

bool Lines::next(char separator) {
  offset_ += record_.size;
  lines_before_ += record_.lines;
  record_ = first_record(all_.substr(offset_), separator);
  if (record_.size == 0) record_.lines = 0;
  return record_.size > 0;
}

bool Lines::next_content(std::string_view comment_marks) {
  while (next()) {
    if (!text().empty() && comment_marks.find(text()[0]) == std::string_view::npos) return true;
  }
  return false;
}

std::string_view Lines::text() const { return trimmed(record_.text); }

void Lines::start_body_here(Layout& layout) const {
  layout.body_offset = offset_;
  layout.body_line = lines_before_;
}

void Lines::start_body_after(Layout& layout) const {
  layout.body_offset = offset_ + record_.size;
  layout.body_line = lines_before_ + record_.lines;
}

}  // namespace brink::io
