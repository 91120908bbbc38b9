#pragma once

#include <cstdint>
#include <string_view>

#include "io/ids/edge_sink.hpp"
#include "io/text/layout.hpp"

namespace brink::io {

/// Nearly all rows of a large file are two bare ids and perhaps a weight. This takes those in a
/// tight loop, and leaves any other row, and every refusal, to RowParser.
class PlainRows {
 public:
  PlainRows(const Layout& layout, Weights weights, EdgeSink& sink);

  /// Takes rows from the start of `text`, never the last one, and returns how many.
  std::uint64_t take(std::string_view& text);

 private:
  template <class Id, bool weighted>
  std::uint64_t take_as(std::string_view& text);

  const Layout& layout_;
  Weights weights_;
  EdgeSink& sink_;
  bool suits_integers_;
  bool suits_names_;
};

}  // namespace brink::io
