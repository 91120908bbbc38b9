#pragma once

// A record is a line, or in CSV several lines where a quoted field holds line breaks. A line ends
// with LF, CRLF or a bare CR.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "io/bytes/source.hpp"

namespace brink::io {

/// As a separator, any run of spaces and tabs.
inline constexpr char blanks = ' ';

/// As a separator, none: no record holds this outside quotes.
inline constexpr char whole_line = '\n';

/// Which lines are comments.
enum class Comments {
  marks,              ///< Those that begin with "#", "%" or "// ".
  marks_unless_name,  ///< Likewise, but "#tag,#other" is a row of names.
  spaced_hash,        ///< Only "# text".
  dimacs,             ///< Those that begin with "c", and the vertex weights after "n".
  tntp                ///< Those that begin with "~", and metadata in angle brackets.
};

struct Dialect {
  char separator = blanks;
  Comments comments = Comments::marks;
  std::size_t longest_record = std::size_t{1} << 20;

  /// For a line that is trimmed and not empty.
  bool is_comment(std::string_view line) const;
};

struct Record {
  std::string_view text;  ///< Without the line break that ends it.
  std::size_t size;       ///< With that line break.
  std::uint64_t lines;
};

Record first_record(std::string_view text, char separator = blanks);

/// Throws BadLine if the record is past the limit.
void check_length(const Record& record, const Dialect& dialect);

/// The next whole records: at most `count` bytes, or else one record. A record past the limit is
/// cut off where `check_length` will refuse it.
std::string_view peek_records(Source& source, std::size_t count, const Dialect& dialect);

/// `text`, which is whole records, as `count` runs of whole records of about one size.
std::vector<std::string_view> split_records(std::string_view text, std::size_t count,
                                            const Dialect& dialect);

/// The fields of one record at a time, unquoted and trimmed.
class Fields {
 public:
  /// Throws BadLine for a quote that is left open. The fields last until the next call.
  void split(std::string_view record, char separator);

  /// Counts empty fields too.
  std::size_t size() const { return fields_.size(); }
  /// Up to the last field that is not empty.
  std::size_t filled() const;
  /// Empty past the end.
  std::string_view operator[](std::size_t i) const { return i < size() ? fields_[i] : ""; }
  bool is_quoted(std::size_t i) const { return std::ranges::binary_search(quoted_, i); }

 private:
  void split_at_blanks(std::string_view rest);
  bool take_quoted(std::string_view& rest, char separator);

  std::vector<std::string_view> fields_;
  std::vector<std::size_t> quoted_;  // Indices, in order.
  std::string unescaped_;
};

}  // namespace brink::io
