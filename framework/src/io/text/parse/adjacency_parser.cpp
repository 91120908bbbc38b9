// Adjacency lists and SIF: a vertex and its neighbours a row.

#include <algorithm>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/parse/parser.hpp"

namespace brink::io {
namespace {

class AdjacencyParser final : public Parser {
 public:
  AdjacencyParser(const AdjacencyRows& rows, const ParserSetup& setup)
      : Parser(setup), rows_(rows) {}

 private:
  void parse_row(std::string_view row) override {
    if (rows_.any_punctuation) {
      const auto separates = [](char c) {
        return c == ',' || c == ';' || c == '|' || c == '[' || c == ']' || c == '"';
      };
      spaced_ = row;
      std::ranges::replace_if(spaced_, separates, ' ');
      row = spaced_;
    }
    fields_.split(row, format_.dialect.separator);
    // At blanks, Fields ends a row at a comment only after two fields.
    const bool ends_early = format_.dialect.separator == blanks && fields_[1] == "#";
    const std::size_t count = ends_early ? 1 : fields_.filled();
    if (count == 0) return;

    std::string_view vertex = id_at(0);
    if (rows_.colon && vertex.ends_with(':')) vertex.remove_suffix(1);
    if (vertex.empty()) throw BadLine("the row has neighbours, but no vertex before them");
    if (count > 1 && count <= rows_.first_neighbour) {
      throw BadLine("expected a vertex, a relation and the targets, but the row has no target");
    }
    add_ids(output_.vertices, vertex, vertex, 1);
    for (std::size_t i = rows_.first_neighbour; i < count; ++i) {
      if (!fields_[i].empty() && fields_[i] != ":") add_ids(output_.edges, vertex, id_at(i), 1);
    }
  }

  std::string_view id_at(std::size_t field) const {
    if (!options_.literal_ids) check_present(field);
    return fields_[field];
  }

  const AdjacencyRows& rows_;
  std::string spaced_;  // The row with a blank for each separator.
};

}  // namespace

std::unique_ptr<Parser> make_parser(const AdjacencyRows& rows, const ParserSetup& setup) {
  return std::make_unique<AdjacencyParser>(rows, setup);
}

}  // namespace brink::io
