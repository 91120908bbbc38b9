#include "io/text/parse/fast_row_parser.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <type_traits>

#include "io/text/parse/digits.hpp"
#include "io/text/records.hpp"
#include "io/text/weights.hpp"

namespace brink::io {
namespace {

/// A row with a longer name, or with more text in its unused fields, is not regular.
constexpr std::ptrdiff_t longest_name_taken = 160;
constexpr std::ptrdiff_t longest_row_taken = 4096;
/// Ids and weights are read without a check of bounds, so the loop stops this far from the end.
constexpr std::ptrdiff_t row_reach = 2 * (longest_name_taken + 16) + 3 * digits_reach;

/// Flags at least the first byte that is a control, space, quote or `separator`, or not ASCII.
inline std::uint64_t special_bytes(const char* at, char separator) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return (word | (word - ones * '#') | ((word ^ ones * separator) - ones)) & ones * 0x80;
}

/// Whether a field that begins so could be a comment, a dictionary or a missing value.
constexpr auto is_unusual_start = [] {
  std::array<bool, 256> table{};
  for (const char c : std::string_view("#%/{~<N\\")) table[c] = true;
  return table;
}();

bool is_ordinary_name(std::string_view name) {
  return std::string_view("#%/{").find(name[0]) == name.npos && !is_missing_value(name);
}

/// The end of a name that is long or has spaces or accents. Null if it needs trimming.
const char* end_of_long_name(const char* first, char separator) {
  const char* at = first;
  bool is_ascii = true;
  while (at - first < longest_name_taken) {
    const std::uint64_t special = special_bytes(at, separator);
    at += std::countr_zero(special) / 8;
    if (special == 0) continue;
    const bool is_wide = (*at & 0x80) != 0;
    if (!is_wide && (*at != ' ' || separator == blanks)) break;
    is_ascii &= !is_wide;
    ++at;
  }
  const std::string_view name(first, at);
  const bool is_bare = !name.empty() && name.front() != ' ' && name.back() != ' ';
  return is_bare && (is_ascii || (is_text(name) && !name.starts_with(byte_order_mark))) ? at
                                                                                        : nullptr;
}

/// These take one field. The caller checks what follows it.
inline bool take_id(const char*& at, char separator, std::string_view& name) {
  // Two words settle most names without a branch on their length.
  const std::uint64_t first = special_bytes(at, separator);
  const int second = std::countr_zero(special_bytes(at + 8, separator)) / 8;
  const char* end = at + std::countr_zero(first) / 8 + (second & -static_cast<int>(first == 0));
  if (end == at || (*end != separator && *end != '\n')) [[unlikely]] {
    end = end_of_long_name(at, separator);
    if (end == nullptr) return false;
  }
  name = {at, end};
  at = end;
  return !is_unusual_start[static_cast<unsigned char>(name[0])] || is_ordinary_name(name);
}

inline bool take_id(const char*& at, char /*separator*/, std::uint64_t& id) {
  return take_digits(at, id);
}

inline bool take_weight(const char*& at, double& weight) {
  const char* const first = at;
  std::uint64_t whole = 0;
  if (take_digits(at, whole) && is_break(*at)) {
    weight = static_cast<double>(whole);
    return true;
  }
  const auto [end, error] = fast_float::from_chars(first, first + digits_reach + 8, weight);
  at = end;
  return error == std::errc();
}

}  // namespace

FastRowParser::FastRowParser(const RegularRow& row, Weights weights, EdgeSink& sink)
    : row_(row), weights_(weights), sink_(sink) {
  const std::size_t last_end = std::max(row.source, row.target);
  const std::size_t fixed = row.fixed ? row.fixed->column : row.width;
  is_usable_ = row.weight.value_or(last_end + 1) > last_end &&
               row.weight.value_or(last_end) < row.width &&
               sink.weighted == row.weight.has_value() && fixed != row.source &&
               fixed != row.target && fixed != row.weight &&
               std::string_view(" \t,;|").find(row.separator) != std::string_view::npos;
}

std::uint64_t FastRowParser::take(std::string_view& text) {
  if (!is_usable_) return 0;
  if (!sink_.has_names()) return take_with<std::uint64_t>(text);
  return row_.allows_names ? take_with<std::string_view>(text) : 0;
}

template <class Id>
std::uint64_t FastRowParser::take_with(std::string_view& text) {
  const bool has_gaps = row_.source != 0 || row_.target != 1 || row_.weight.value_or(2) != 2;
  if (row_.weight)
    return has_gaps ? take_rows<Id, true, true>(text) : take_rows<Id, true, false>(text);
  return has_gaps ? take_rows<Id, false, true>(text) : take_rows<Id, false, false>(text);
}

/// Moves past the unused fields from `from` up to `to`, each with the separator before it. Null if
/// one is not regular.
inline const char* FastRowParser::skip_fields(const char* at, const char* stop, std::size_t from,
                                              std::size_t to) const {
  const char separator = row_.separator;
  const char other_separator = separator == blanks ? '\t' : separator;
  for (std::size_t column = from; column < to; ++column) {
    if (column > 0 && *at != separator && *at != other_separator) return nullptr;
    const char* const first = column > 0 ? ++at : at;
    if (row_.ends_with_dictionary && column + 1 == row_.width && *at == '{') {
      while (at < stop && !is_break(*at)) ++at;
      return at < stop ? at : nullptr;
    }
    for (; at < stop && *at != separator && *at != other_separator && !is_break(*at); ++at) {
      if (*at == '"' || *at == '{') return nullptr;
    }
    const auto start = static_cast<unsigned char>(*first);
    const bool may_end_row = separator == blanks && (at == first || start == '#');
    const bool may_be_comment =
        column == 0 && (is_unusual_start[start] || start <= ' ' || start >= 0x80);
    if (at >= stop || may_end_row || may_be_comment) return nullptr;
    if (row_.fixed && row_.fixed->column == column &&
        row_.fixed->text != std::string_view(first, at)) {
      return nullptr;
    }
  }
  return at;
}

/// With `has_gaps`, unused fields may come before the ends and the weight.
template <class Id, bool weighted, bool has_gaps>
std::uint64_t FastRowParser::take_rows(std::string_view& text) {
  constexpr bool named = std::is_same_v<Id, std::string_view>;
  constexpr std::size_t batch = named ? IdTable::batch_size / 2 : 512;
  std::array<Id, 2 * batch> ends;
  std::array<double, weighted ? batch : 1> weights;

  const char separator = row_.separator;
  const char other_separator = separator == blanks ? '\t' : separator;
  const auto is_separator = [=](char c) { return c == separator || c == other_separator; };
  const std::size_t left = has_gaps ? std::min(row_.source, row_.target) : 0;
  const std::size_t right = has_gaps ? std::max(row_.source, row_.target) : 1;
  const bool is_swapped = has_gaps && row_.source > row_.target;
  const std::size_t last_used = row_.weight.value_or(right);
  const bool has_rest = last_used + 1 < row_.width;
  const std::uint64_t first_id = row_.greatest_index ? 1 : 0;
  const std::uint64_t id_count = row_.greatest_index.value_or(no_vertex_number);
  const std::string_view heading = row_.source_heading;
  const bool any_weight = weights_ != Weights::non_negative;

  if (std::ssize(text) <= row_reach) return 0;
  const char* row = text.data();
  const char* const last = row + text.size() - row_reach;
  std::uint64_t taken = 0;
  for (std::size_t rows = batch; rows == batch; taken += rows) {
    for (rows = 0; rows < batch && row < last; ++rows) {
      const char* at = row;
      const auto skip = [&](std::size_t from, std::size_t to) {
        const char* const stop = row + std::min(longest_row_taken, last - row);
        return from == to || (at = skip_fields(at, stop, from, to)) != nullptr;
      };
      Id source{};
      Id target{};
      if (has_gaps && left > 0 && !(skip(0, left) && is_separator(*at++))) break;
      if (!take_id(at, separator, source) || (has_gaps && !skip(left + 1, right))) break;
      if (!is_separator(*at++)) break;
      if (!take_id(at, separator, target)) break;
      if (is_swapped) std::swap(source, target);
      if constexpr (named) {
        if (!heading.empty() && source[0] == heading[0] && source == heading) break;
      } else {
        source -= first_id;
        target -= first_id;
        if (source >= id_count || target >= id_count) break;
      }
      if constexpr (weighted) {
        if ((has_gaps && !skip(right + 1, last_used)) || !is_separator(*at++)) break;
        if (!take_weight(at, weights[rows]) || !(any_weight || is_non_negative(weights[rows])))
          break;
      }
      if (has_rest && !skip(last_used + 1, row_.width)) break;
      if (*at != '\n') {
        if (separator == blanks && is_blank(*at)) ++at;
        if (!is_break(*at)) break;
        if (at[0] == '\r' && at[1] == '\n') ++at;
      }
      ends[2 * rows] = source;
      ends[2 * rows + 1] = target;
      row = at + 1;
    }
    if (rows > 0) sink_.add_batch(std::span<const Id>(ends.data(), 2 * rows), weights.data());
  }
  text.remove_prefix(row - text.data());
  return taken;
}

}  // namespace brink::io
