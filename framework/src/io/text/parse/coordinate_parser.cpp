// The entries of Matrix Market, DIMACS and PACE.

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/parse/parser.hpp"

namespace brink::io {
namespace {

class CoordinateParser final : public Parser {
 public:
  CoordinateParser(const CoordinateList& list, const ParserSetup& setup)
      : Parser(setup), list_(list) {
    const bool weighted = output_.edges.weighted;
    if (weighted && list.skew) return;
    const std::size_t first = list.tag.empty() ? 0 : 1;
    const std::size_t numbers = std::max<std::size_t>(list.numbers, format_.has_weights ? 3 : 2);
    RegularRow row{blanks, first + numbers, first, first + 1};
    if (weighted) row.weight = first + 2;
    if (first > 0) row.fixed = {0, list.tag};
    row.greatest_index = format_.vertices;
    fast_rows_.emplace(row, options_.weights, output_.edges);
  }

 private:
  void parse_row(std::string_view row) override {
    std::string_view entry = row;
    if (!list_.tag.empty() && take_word(entry) != list_.tag) {
      throw BadLine("expected a line that begins with \"{}\", not {}", list_.tag,
                    shown(trimmed(row)));
    }
    fields_.split(entry, blanks);
    if (fields_.size() < list_.numbers) {
      throw BadLine("an entry needs {} numbers, but this has {}", list_.numbers, fields_.size());
    }
    const VertexNumber source = parse_index(fields_[0]);
    const VertexNumber target = parse_index(fields_[1]);
    output_.edges.add(source, target, output_.edges.weighted ? weight_of(fields_[2]) : 1);
  }

  double weight_of(std::string_view cell) const {
    const double weight = parse_weight(cell, options_.weights);
    if (list_.skew && weight != 0 && options_.weights == Weights::non_negative) {
      throw BadLine("the matrix is skew-symmetric, so the weight {} is negative one way",
                    shown(cell));
    }
    return weight;
  }

  const CoordinateList& list_;
};

}  // namespace

std::unique_ptr<Parser> make_parser(const CoordinateList& list, const ParserSetup& setup) {
  return std::make_unique<CoordinateParser>(list, setup);
}

}  // namespace brink::io
