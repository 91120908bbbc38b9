#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/text/records.hpp"

namespace brink::io {

/// The bytes and the lines before a place in a text.
struct TextPosition {
  std::uint64_t offset = 0;
  std::uint64_t lines = 0;
};

/// Walks the lines at the start of a file.
class Lines {
 public:
  explicit Lines(std::string_view text);

  /// Moves to the next record. False at the end.
  bool next(char separator = blanks);
  /// Moves to the next line that is not blank and does not begin with one of `comment_marks`.
  bool next_content(std::string_view comment_marks = "");
  /// Moves to the next record that is not a comment.
  bool next_row(const Dialect& dialect);

  const Record& record() const { return record_; }
  /// Without outer blanks.
  std::string_view text() const;
  std::uint64_t number() const { return start_.lines + 1; }

  TextPosition start() const { return start_; }
  TextPosition end() const { return {start_.offset + record_.size, start_.lines + record_.lines}; }

 private:
  std::string_view all_;
  TextPosition start_;
  Record record_{{}, 0, 0};
};

}  // namespace brink::io
