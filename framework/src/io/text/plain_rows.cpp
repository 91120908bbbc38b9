#include "io/text/plain_rows.hpp"

#include <fast_float/fast_float.h>

#include <array>
#include <type_traits>

#include "io/text/digits.hpp"
#include "io/text/weights.hpp"

namespace brink::io {
namespace {

/// A row with a longer name, or longer unused fields, is not plain.
constexpr std::ptrdiff_t longest_part = 160;
/// The loop checks no bounds within a row, so it stops this far from the end.
constexpr std::ptrdiff_t row_reach = 3 * (longest_part + 16) + 2 * digits_reach;

/// Flags at least the first byte that is a control, space, quote or `separator`, or not ASCII.
std::uint64_t special_bytes(const char* at, char separator) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  std::uint64_t word = 0;
  std::memcpy(&word, at, sizeof word);
  return (word | (word - ones * '#') | ((word ^ ones * separator) - ones)) & ones * 0x80;
}

/// Takes a name that needs no unquoting or trimming. The caller checks what follows it.
inline bool take_name(const char*& at, char separator, std::string_view& name) {
  const char* const first = at;
  bool is_ascii = true;
  while (at - first < longest_part) {
    const std::uint64_t special = special_bytes(at, separator);
    at += std::countr_zero(special) / 8;
    if (special == 0) continue;
    const bool is_wide = (*at & 0x80) != 0;
    if (!is_wide && (*at != ' ' || separator == blanks)) break;
    is_ascii &= !is_wide;
    ++at;
  }
  name = {first, at};
  return at != first && *first != ' ' && at[-1] != ' ' &&
         (is_ascii || (is_text(name) && !name.starts_with(byte_order_mark)));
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

PlainRows::PlainRows(const Layout& layout, Weights weights, EdgeSink& sink)
    : layout_(layout), weights_(weights), sink_(sink) {
  const bool has_plain_weight = layout.weight == 2 && !layout.attributes &&
                                layout.decimal_mark == DecimalMark::point && !layout.skew;
  suits_integers_ = layout.source == 0 && layout.target == 1 && layout.least_fields <= 3 &&
                    !layout.bipartite && (!sink.weighted || has_plain_weight);
  suits_names_ = suits_integers_ && !layout.note.guarded;
}

std::uint64_t PlainRows::take(std::string_view& text) {
  if (sink_.has_names()) {
    if (!suits_names_) return 0;
    return sink_.weighted ? take_as<std::string_view, true>(text)
                          : take_as<std::string_view, false>(text);
  }
  if (!suits_integers_) return 0;
  return sink_.weighted ? take_as<std::uint64_t, true>(text) : take_as<std::uint64_t, false>(text);
}

template <class Id, bool weighted>
std::uint64_t PlainRows::take_as(std::string_view& text) {
  constexpr bool named = std::is_same_v<Id, std::string_view>;
  constexpr std::size_t batch = named ? IdTable::batch_size / 2 : 512;
  std::array<Id, 2 * batch> ends;
  std::array<double, weighted ? batch : 1> weights;

  const char tag = layout_.tag;
  const char separator = layout_.syntax.separator;
  const char other_separator = separator == blanks ? '\t' : separator;
  const auto is_separator = [=](char c) { return c == separator || c == other_separator; };
  const std::uint64_t first = layout_.vertices ? 1 : 0;
  const std::uint64_t count = layout_.vertices.value_or(no_vertex_number);
  const std::string_view heading = layout_.header.empty() ? std::string_view() : layout_.header[0];
  const bool any_weight = weights_ != Weights::non_negative;
  // A row of another width than the first needs a closer look if it has names or may have a weight.
  const bool needs_third =
      !weighted && (named ? separator == blanks && layout_.width != 2 : layout_.least_fields == 3);
  const bool allows_rest = layout_.width != 2 || (!named && weights_ == Weights::ignore);
  const bool counts_fields = (named || weighted || layout_.thousands_possible) &&
                             separator != blanks && !layout_.header.empty();

  const char* row = text.data();
  const char* const end = row + text.size();
  std::uint64_t taken = 0;
  for (std::size_t rows = batch; rows == batch; taken += rows) {
    for (rows = 0; rows < batch && end - row > row_reach; ++rows) {
      const char* at = row;
      Id source{};
      Id target{};
      if constexpr (named) {
        if (*at == '#' || *at == '%' || *at == '/') break;
        if (!take_name(at, separator, source) || !is_separator(*at++) ||
            !take_name(at, separator, target))
          break;
        if (source == heading || (layout_.attributes && at[1] != '{')) break;
      } else {
        if (tag != 0 && (*at++ != tag || *at++ != ' ')) break;
        if (!take_digits(at, source) || !is_separator(*at++) || !take_digits(at, target)) break;
        source -= first;
        target -= first;
        if (source >= count || target >= count) break;
      }
      if constexpr (weighted) {
        if (!is_separator(*at++) || !take_weight(at, weights[rows])) break;
        if (!any_weight && !is_non_negative(weights[rows])) break;
      }
      if (needs_third && !(is_separator(at[0]) && at[1] > '#')) break;
      if (*at != '\n') {
        if (is_separator(*at) && allows_rest) {
          std::size_t fields = weighted ? 3 : 2;
          for (const char* stop = at + longest_part; at < stop && !is_break(*at) && *at != '"';)
            fields += *at++ == separator;
          if (counts_fields && fields > layout_.width) break;
        }
        if (!is_break(*at)) break;
        if (at[0] == '\r' && at[1] == '\n') ++at;
      }
      ends[2 * rows] = source;
      ends[2 * rows + 1] = target;
      row = at + 1;
    }
    if (rows > 0) sink_.add_batch(std::span<const Id>(ends.data(), 2 * rows), weights.data());
  }
  text = {row, end};
  return taken;
}

}  // namespace brink::io
