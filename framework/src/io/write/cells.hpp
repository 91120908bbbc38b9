#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string_view>
#include <vector>

#include "brink/io/dictionary.hpp"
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
  /// The shortest form that reads back exactly.
  void put_real(double value);
  /// Quoted where `style` needs it, and in CSV and TSV safe from being run as a formula.
  void put_name(std::string_view name, Style style);

 private:
  fmt::memory_buffer bytes_;
};

/// The ids of a batch of vertices.
class IdCells {
 public:
  /// Collective.
  IdCells(const Dictionary& ids, std::vector<VertexNumber> numbers);

  bool is_empty(std::size_t i) const { return numbers_[i] == no_vertex_number; }
  void put(Text& text, std::size_t i, Style style) const;

 private:
  const Dictionary::Share* share_;
  std::vector<VertexNumber> numbers_;
  Strings texts_;  // Not needed for a range.
};

}  // namespace brink::io
