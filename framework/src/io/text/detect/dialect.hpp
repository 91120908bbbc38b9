#pragma once

// What separates the fields of a table.

#include <optional>
#include <string>

#include "io/text/lines.hpp"

namespace brink::io {

inline constexpr std::string_view known_separators = ",;\t|";

/// Moves `lines` past Excel's "sep=;" if the file begins with that, and returns the separator.
std::optional<char> take_declared_separator(Lines& lines);

/// The separator that best explains the rows after `lines`. `expected` is the one that the file's
/// name suggests, or `blanks`.
char find_separator(const Lines& lines, char expected);

/// Where ids are names, a line such as "#tag,#other" is a row and not a comment.
Comments find_comment_style(const Lines& lines, char separator);

/// For people: "CSV".
std::string table_name(char separator);

}  // namespace brink::io
