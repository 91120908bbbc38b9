#include <xxhash.h>

#include <algorithm>
#include <bit>

#include "io/refuse.hpp"
#include "io/text/parser.hpp"
#include "io/text/weights.hpp"
#include "io/words.hpp"

namespace brink::io {
namespace {

bool is_comment(const Record& record) { return trimmed(record.text).starts_with('%'); }

}  // namespace

std::uint64_t MetisParser::count_vertices(std::string_view text) {
  std::uint64_t count = 0;
  while (!text.empty()) {
    const Record record = first_record(text);
    count += is_comment(record) ? 0 : 1;
    text.remove_prefix(record.size);
  }
  return count;
}

void MetisParser::parse(std::string_view text) {
  for (; !text.empty(); ++lines) {
    const Record record = first_record(text);
    check_length(record, layout_.syntax);
    if (!is_comment(record)) parse_vertex(trimmed(record.text));
    text.remove_prefix(record.size);
  }
}

void MetisParser::parse_vertex(std::string_view line) {
  const VertexNumber vertex = next_vertex++;
  if (vertex >= layout_.vertices) {
    if (line.empty()) return;
    throw BadLine("{} vertices declared, but there are more lines", layout_.vertices.value_or(0));
  }
  for (std::size_t i = 0; i < layout_.vertex_fields; ++i) {
    if (take_word(line).empty()) {
      throw BadLine("expected {} numbers about the vertex before its neighbours",
                    layout_.vertex_fields);
    }
  }
  while (!line.empty()) {
    const VertexNumber neighbour = parse_index(take_word(line));
    double weight = 1;
    if (layout_.weight) {
      const std::string_view word = take_word(line);
      if (word.empty()) throw BadLine("the neighbour {} has no weight", neighbour + 1);
      if (sink_.weighted) weight = parse_weight(word, layout_, options_.weights);
    }
    const std::uint64_t edge[] = {std::min(vertex, neighbour), std::max(vertex, neighbour),
                                  std::bit_cast<std::uint64_t>(weight)};
    const std::uint64_t hash = XXH3_64bits(edge, sizeof edge);
    if (vertex != neighbour) imbalance += vertex < neighbour ? hash : -hash;
    if (vertex <= neighbour) sink_.add(vertex, neighbour, weight);
  }
}

}  // namespace brink::io
