#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "brink/io/read.hpp"
#include "io/text/note.hpp"
#include "io/text/records.hpp"

namespace brink::io {

enum class Family { edge_list, matrix_market, dimacs, metis };

/// Unknown where semicolons suggest a comma, but no weight in the first rows shows either.
enum class DecimalMark { point, comma, unknown };

/// What the start of a text file says about the rest.
struct Layout {
  Family family = Family::edge_list;
  std::string description;
  Syntax syntax;
  std::uint64_t body_offset = 0;  ///< The bytes and the lines before the first entry.
  std::uint64_t body_line = 0;
  bool is_empty = false;  ///< An edge list with no row at all.

  std::optional<bool> directed;  ///< If the file says.
  std::string direction_reason;
  bool mirrored = false;  ///< The format itself makes an entry stand for both arcs.
  bool skew = false;      ///< The mirrored arc has the opposite weight.

  std::optional<std::uint64_t> vertices;  ///< Declared, and numbered from 1.
  std::optional<std::uint64_t> entries;   ///< Declared.
  Note note;

  // Rows of one edge each.
  char tag = 0;  ///< The word before each entry, if any.
  std::size_t source = 0;
  std::size_t target = 1;
  std::optional<std::size_t> weight;
  std::size_t least_fields = 2;  ///< For formats that fix their columns.

  // Edge lists.
  std::vector<std::string> header;
  std::size_t width = 0;  ///< The fields in the first row.
  /// Below a header, a column of numbers that a separator inside a name would shift.
  std::optional<std::size_t> number_column;
  bool thousands_possible = false;  ///< A row wider than the header may hold an id like 1,003.
  bool attributes = false;          ///< The third field is a Python dictionary.
  std::string weight_key = "weight";
  bool weight_key_seen = false;
  DecimalMark decimal_mark = DecimalMark::point;
  bool marks_in_names = false;  ///< A name may begin with # or %.
  bool bipartite = false;       ///< The two columns count their vertices separately.

  // METIS.
  std::size_t vertex_fields = 0;  ///< Size and weights, before the neighbours.

  /// Whether a line, trimmed and not empty, is a comment.
  bool is_comment(std::string_view line) const;
};

/// Walks the lines at the start of a file.
class Lines {
 public:
  explicit Lines(std::string_view text);

  /// Moves to the next record. False at the end.
  bool next(char separator = blanks);
  /// Moves to the next line that is not blank and does not begin with one of `comment_marks`.
  bool next_content(std::string_view comment_marks);

  const Record& record() const { return record_; }
  /// Without outer blanks.
  std::string_view text() const;
  std::uint64_t number() const { return lines_before_ + 1; }

  void start_body_here(Layout& layout) const;
  void start_body_after(Layout& layout) const;

 private:
  std::string_view all_;
  std::size_t offset_ = 0;
  std::uint64_t lines_before_ = 0;
  Record record_{{}, 0, 0};
};

inline constexpr std::size_t longest_head = std::size_t{1} << 24;

/// The start of a text file, in whole lines.
struct Head {
  std::string_view text;
  std::string name;    ///< For messages.
  std::string suffix;  ///< As `suffix_of` gives it.
};

[[noreturn]] void refuse_long_comments(const std::string& file);

/// Refuses UTF-16 and binary data.
void refuse_non_text(const Head& head);
/// For a format that has no columns.
void refuse_chosen_columns(const std::string& file, const ReadOptions& options);

/// Tells the format and reads its preamble. `earlier` is the layout of an earlier shard, if any.
Layout survey(const Head& head, const ReadOptions& options, const Layout* earlier);
Layout survey_edge_list(const Head& head, const ReadOptions& options, const Layout* earlier);

}  // namespace brink::io
