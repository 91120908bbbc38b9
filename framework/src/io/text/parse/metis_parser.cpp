// METIS, where the place of a line tells its vertex.

#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/parse/parser.hpp"

namespace brink::io {
namespace {

class MetisParser final : public Parser {
 public:
  MetisParser(const MetisRows& rows, const ParserSetup& setup) : Parser(setup), rows_(rows) {}

  std::optional<std::uint64_t> count_items(std::string_view text) const override {
    std::uint64_t vertices = 0;
    while (!text.empty()) {
      const Record record = first_record(text);
      vertices += content_of(record) ? 1 : 0;
      text.remove_prefix(record.size);
    }
    return vertices;
  }

 private:
  void parse_empty_row() override { parse_row(""); }

  void parse_row(std::string_view row) override {
    row = trimmed(row);
    const VertexNumber vertex = next_item++;
    if (vertex >= format_.vertices) {
      if (row.empty()) return;
      throw BadLine("{} vertices declared, but there are more lines", format_.vertices.value_or(0));
    }
    for (std::size_t i = 0; i < rows_.vertex_fields; ++i) {
      if (!take_word(row).empty()) continue;
      throw BadLine("expected {} numbers about the vertex before its neighbours",
                    rows_.vertex_fields);
    }
    while (!row.empty()) {
      const VertexNumber neighbour = parse_index(take_word(row));
      double weight = 1;
      if (format_.has_weights) {
        const std::string_view word = take_word(row);
        if (word.empty()) throw BadLine("the neighbour {} has no weight", neighbour + 1);
        if (output_.edges.weighted) weight = parse_weight(word, options_.weights);
      }
      const std::uint64_t edge[] = {std::min(vertex, neighbour), std::max(vertex, neighbour),
                                    std::bit_cast<std::uint64_t>(weight)};
      const std::uint64_t hash = XXH3_64bits(edge, sizeof edge);
      if (vertex != neighbour) findings.imbalance += vertex < neighbour ? hash : -hash;
      if (vertex <= neighbour) output_.edges.add(vertex, neighbour, weight);
    }
  }

  const MetisRows& rows_;
};

}  // namespace

std::unique_ptr<Parser> make_parser(const MetisRows& rows, const ParserSetup& setup) {
  return std::make_unique<MetisParser>(rows, setup);
}

}  // namespace brink::io
