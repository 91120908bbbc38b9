#pragma once

// Small tests and conversions of text.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace brink::io {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// DOS ended a file with this byte.
inline constexpr std::string_view dos_end_of_file = "\x1A";

inline bool is_blank(char c) { return c == ' ' || c == '\t'; }
inline bool is_break(char c) { return c == '\n' || c == '\r'; }
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// However long it is, and with any leading zeros.
inline bool is_integer(std::string_view text) {
  if (text.starts_with('-')) text.remove_prefix(1);
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

/// Whether two fields could be one number, cut at a comma before its thousands.
inline bool are_thousands(std::string_view first, std::string_view second) {
  return first.size() <= 3 && is_integer(first) && first[0] != '0' && second.size() == 3 &&
         std::ranges::all_of(second, is_digit);
}

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

/// Where files were joined, a byte order mark may begin any line.
inline std::string_view without_mark(std::string_view line) {
  return line.substr(line.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

inline std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes the first run of non-blanks from `text` and returns it.
inline std::string_view take_word(std::string_view& text) {
  std::size_t begin = 0;
  while (begin < text.size() && is_blank(text[begin])) ++begin;
  std::size_t end = begin;
  while (end < text.size() && !is_blank(text[end])) ++end;
  const std::string_view word = text.substr(begin, end - begin);
  text.remove_prefix(end);
  return word;
}

template <class Integer = std::uint64_t>
std::optional<Integer> to_integer(std::string_view text) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// Only the spelling that printing the value gives back, so not `007` or `-0`.
template <class Integer = std::uint64_t>
std::optional<Integer> to_exact_integer(std::string_view text) {
  if ((text.size() > 1 && text[0] == '0') || text.starts_with("-0")) return std::nullopt;
  return to_integer<Integer>(text);
}

/// What a spreadsheet puts in a cell whose formula failed.
inline bool is_cell_error(std::string_view text) {
  return is_one_of(text, {"#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"});
}

/// What R, pandas, a database or a spreadsheet writes, without quotes, where a value is missing.
inline bool is_missing_value(std::string_view text) {
  return is_one_of(text, {"NA", "NaN", "NULL", "N/A", "\\N", "<NA>"}) || is_cell_error(text);
}

std::optional<double> to_real(std::string_view text);

std::string lower_case(std::string_view text);

/// The suffix of a path in lower case, with its dot, looking past that of a compressor.
std::string suffix_of(std::string_view path);

/// Brink writes nothing compressed, so such a name would mislead.
void refuse_compressed_name(const std::string& path);

/// Whether a spreadsheet would run the name as a formula, so that an apostrophe must go before it.
/// Also true of a name that only looks as if it had been given one.
bool needs_guard(std::string_view name);

/// Whether the name begins with an apostrophe that could be such a guard.
inline bool has_guard(std::string_view name) {
  return name.starts_with('\'') && needs_guard(name.substr(1));
}

/// Whether `text` is UTF-8 without a zero byte.
bool is_text(std::string_view text);

}  // namespace brink::io
