#include "io/write/cells.hpp"

#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "brink/comm/detail/even_split.hpp"
#include "brink/comm/detail/rank_buckets.hpp"
#include "io/ids/share.hpp"
#include "io/string_utils.hpp"

namespace brink::io {
namespace {

/// Any usual separator counts, since a spreadsheet may split at another than the file means.
bool needs_quotes(std::string_view name, Style style) {
  if (name.empty() || name.back() == ' ' || name.starts_with(byte_order_mark) ||
      is_missing_value(name) || std::string_view(" #%/{").find(name[0]) != name.npos) {
    return true;
  }
  return std::ranges::any_of(name, [&](unsigned char c) {
    return c < ' ' || c == '"' || c == ',' || c == ';' || c == static_cast<unsigned char>(style);
  });
}

}  // namespace

void Text::put_integer(std::uint64_t value) {
  constexpr std::size_t most_digits = 20;
  const std::size_t size = bytes_.size();
  bytes_.resize(size + most_digits);
  char* const first = bytes_.data() + size;
  bytes_.resize(size + (std::to_chars(first, first + most_digits, value).ptr - first));
}

void Text::put_signed(std::int64_t value) { fmt::format_to(fmt::appender(bytes_), "{}", value); }

void Text::put_real(double value) {
  if (!std::signbit(value) && value < 0x1p53 && value == std::floor(value)) {
    return put_integer(static_cast<std::uint64_t>(value));
  }
  fmt::format_to(fmt::appender(bytes_), "{}", value);
}

void Text::put_name(std::string_view name, Style style, bool with_guard) {
  if (style == Style::json) {
    const auto is_special = [](unsigned char c) { return c < ' ' || c == '"' || c == '\\'; };
    if (std::ranges::any_of(name, is_special)) return put(nlohmann::json(name).dump());
  }
  const bool quoted = style == Style::json || needs_quotes(name, style);
  if (quoted) put('"');
  if (with_guard) put('\'');
  for (std::size_t quote = 0; (quote = name.find('"')) != name.npos;
       name.remove_prefix(quote + 1)) {
    put(name.substr(0, quote));
    put("\"\"");
  }
  put(name);
  if (quoted) put('"');
}

void Guards::record(const Dictionary& ids, std::span<const VertexNumber> guarded) {
  const Comm& comm = ids.share().comm;
  if (!comm.any(!guarded.empty())) return;
  const detail::EvenSplit shares(ids.size(), comm.size());
  recorded_.resize(shares.size(comm.rank()));
  const auto home = [&](std::size_t i) { return shares.home(guarded[i]); };
  const auto item = [&](std::size_t i) { return guarded[i]; };
  const auto own =
      detail::all_to_all(comm, detail::bucket_by_rank(comm.size(), guarded.size(), home, item));
  for (const VertexNumber number : own.items) recorded_[number - shares.begin(comm.rank())] = true;
}

std::uint64_t Guards::count(const Comm& comm) const {
  return comm.sum<std::uint64_t>(std::count(recorded_.begin(), recorded_.end(), true));
}

IdCells::IdCells(const Dictionary& ids, std::vector<VertexNumber> numbers, Guards& guards)
    : share_(&ids.share()), numbers_(std::move(numbers)), guarded_(numbers_.size()) {
  if (share_->kind != IdKind::range) texts_ = id_texts(ids, numbers_);
  if (share_->kind != IdKind::names || !guards.enabled()) return;
  std::vector<VertexNumber> guarded;
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    guarded_[i] = needs_guard(texts_[i]);
    if (guarded_[i]) guarded.push_back(numbers_[i]);
  }
  guards.record(ids, guarded);
}

void IdCells::put(Text& text, std::size_t i, Style style) const {
  if (share_->kind != IdKind::range) return text.put_name(texts_[i], style, guarded_[i]);
  if (style == Style::json) text.put('"');
  text.put_integer(share_->first + numbers_[i]);
  if (style == Style::json) text.put('"');
}

}  // namespace brink::io
