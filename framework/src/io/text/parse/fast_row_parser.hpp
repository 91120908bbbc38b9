#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "brink/io/read.hpp"
#include "io/ids/edge_sink.hpp"

namespace brink::io {

/// The row that nearly all rows of a large file are: exactly `width` fields, with one separator
/// between two and no quotes. Its ids are bare integers, or ordinary names.
struct RegularRow {
  struct FixedField {
    std::size_t column;
    std::string_view text;
  };

  char separator;
  std::size_t width;
  std::size_t source;
  std::size_t target;
  std::optional<std::size_t> weight{};  ///< If it is to be read.
  std::optional<FixedField> fixed{};    ///< A field that has the same text in every regular row.
  bool ends_with_dictionary = false;
  std::optional<std::uint64_t> greatest_index{};  ///< If the ids are indices from 1.
  bool allows_names = false;
  std::string_view source_heading{};  ///< A row with this source may be the header again.
};

/// Takes regular rows in a tight loop. It knows no format's rules: any other row, and so every
/// refusal, is left to the general parser.
class FastRowParser {
 public:
  FastRowParser(const RegularRow& row, Weights weights, EdgeSink& sink);

  /// Takes rows from the start of `text`, never the last one, and returns how many.
  std::uint64_t take(std::string_view& text);

 private:
  template <class Id, bool weighted, bool has_gaps>
  std::uint64_t take_rows(std::string_view& text);
  template <class Id>
  std::uint64_t take_with(std::string_view& text);
  const char* skip_fields(const char* at, const char* stop, std::size_t from, std::size_t to) const;

  RegularRow row_;
  Weights weights_;
  EdgeSink& sink_;
  bool is_usable_;
};

}  // namespace brink::io
