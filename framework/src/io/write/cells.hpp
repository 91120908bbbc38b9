#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "brink/io/dictionary.hpp"
#include "brink/io/table_writer.hpp"
#include "io/ids/strings.hpp"

namespace brink::io {

/// The separator between cells, or `json`.
enum class Style : char { spaced = ' ', csv = ',', tsv = '\t', json = 'j' };

/// Text that is being put together for a file.
class Text {
 public:
  std::string_view view() const { return {bytes_.data(), bytes_.size()}; }
  void clear() { bytes_.clear(); }

  void put(char c) { bytes_.push_back(c); }
  void put(std::string_view text) { bytes_.append(text.data(), text.data() + text.size()); }
  void put_integer(std::uint64_t value);
  void put_signed(std::int64_t value);
  /// The shortest form that reads back exactly.
  void put_real(double value);
  /// Quoted where `style` needs it.
  void put_name(std::string_view name, Style style, bool with_guard = false);

 private:
  fmt::memory_buffer bytes_;
};

/// Whether one file's ids get guards, and which have got one.
class Guards {
 public:
  Guards(Style style, IdSpelling spelling)
      : enabled_(spelling == IdSpelling::guarded && (style == Style::csv || style == Style::tsv)) {}

  bool enabled() const { return enabled_; }
  /// Collective.
  void record(const Dictionary& ids, std::span<const VertexNumber> guarded);
  /// Collective. Each id counts once, however often it was written.
  std::uint64_t count(const Comm& comm) const;

 private:
  bool enabled_;
  std::vector<bool> recorded_;  // For an even share of the vertex numbers.
};

/// The ids of a batch of vertices.
class IdCells {
 public:
  /// Collective.
  IdCells(const Dictionary& ids, std::vector<VertexNumber> numbers, Guards& guards);

  bool is_empty(std::size_t i) const { return numbers_[i] == no_vertex_number; }
  void put(Text& text, std::size_t i, Style style) const;

 private:
  const Dictionary::Share* share_;
  std::vector<VertexNumber> numbers_;
  Strings texts_;  // Not needed for a range.
  std::vector<bool> guarded_;
};

}  // namespace brink::io
