#include "io/text/weights.hpp"

#include <algorithm>
#include <string>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

std::optional<double> with_decimal_comma(std::string_view cell) {
  std::string text(cell);
  std::ranges::replace(text, ',', '.');
  return to_real(text);
}

bool may_group_thousands(std::string_view cell, char mark) {
  if (cell.starts_with('-')) cell.remove_prefix(1);
  const std::size_t at = cell.find(mark);
  return at >= 1 && at <= 3 && cell[0] != '0' && cell.size() == at + 4 &&
         is_integer(cell.substr(at + 1));
}

double parse_number(std::string_view cell, DecimalMark known) {
  if (cell.empty()) throw BadLine("the weight is missing");
  auto value = to_real(cell);
  const char mark = value ? '.' : ',';
  if (!value) value = with_decimal_comma(cell);
  if (!value) throw BadLine("the weight {} is not a plain number", shown(cell));
  if (known != (mark == '.' ? DecimalMark::point : DecimalMark::comma) &&
      may_group_thousands(cell, mark)) {
    throw BadLine(
        "the mark in the weight {} may be for decimals or thousands: save the file with decimal "
        "points and commas between the columns",
        shown(cell));
  }
  return *value;
}

/// The length of the Python value at the start of `text`.
std::size_t value_size(std::string_view text) {
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (quote != 0) {
      if (c == '\\') ++at;
      if (c == quote) quote = 0;
    } else if (c == '\'' || c == '"') {
      quote = c;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (c == ')' || c == ']' || c == '}' ? --depth < 0
                                                : depth == 0 && (c == ',' || c == ':')) {
      return at;
    }
  }
  throw BadLine("the attributes are not a whole Python dictionary");
}

}  // namespace

bool shows_decimal_mark(std::string_view cell, char mark) {
  return cell.find(mark) != std::string_view::npos && with_decimal_comma(cell) &&
         !may_group_thousands(cell, mark);
}

bool looks_like_weight(std::string_view cell) {
  // Such as "$5" and "1 000" too: refusing them is better than leaving all weights out.
  return to_real(cell) ||
         (std::ranges::any_of(cell, is_digit) &&
          std::ranges::none_of(lower_case(cell),
                               [](char c) { return c >= 'a' || c == ':' || c == '/'; }) &&
          cell.find('-', 1) == std::string_view::npos);
}

double parse_weight(std::string_view cell, Weights policy, DecimalMark mark) {
  const double weight = parse_number(cell, mark);
  if (policy == Weights::non_negative && !is_non_negative(weight)) {
    throw BadLine("the weight {} is {}", shown(cell),
                  weight < 0 ? "negative" : "not a finite number");
  }
  return weight;
}

std::optional<std::string_view> find_attribute(std::string_view dictionary, std::string_view key) {
  if (!dictionary.starts_with('{')) {
    throw BadLine("expected attributes in braces, as in the first row");
  }
  const auto take = [&] {
    dictionary.remove_prefix(1);  // The brace, colon or comma before it.
    const std::string_view part = dictionary.substr(0, value_size(dictionary));
    dictionary.remove_prefix(part.size());
    return trimmed(part);
  };
  while (!dictionary.starts_with('}')) {
    const std::string_view name = take();
    if (!dictionary.starts_with(':')) continue;
    std::string_view value = take();
    if (name.size() != key.size() + 2 || name.substr(1, key.size()) != key) continue;
    if (value.starts_with("np.") && value.ends_with(')')) {  // np.float64(2.5)
      value.remove_suffix(1);
      value.remove_prefix(value.find('(') + 1);
    }
    return value;
  }
  return std::nullopt;
}

bool has_attribute(std::string_view cell, std::string_view key) {
  try {
    return find_attribute(cell, key).has_value();
  } catch (const BadLine&) {
    return false;
  }
}

}  // namespace brink::io
