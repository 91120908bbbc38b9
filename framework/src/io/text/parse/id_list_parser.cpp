// The rows of a file of ids.

#include <nlohmann/json.hpp>

#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/parse/parser.hpp"

namespace brink::io {
namespace {

std::string json_id(std::string_view row, const std::string& key) {
  const auto object = nlohmann::json::parse(row, nullptr, false);
  const auto id = object.find(key);
  if (id == object.end() || !(id->is_string() || id->is_number_integer())) {
    throw BadLine("expected a JSON object with an id under {}", shown(key));
  }
  return id->is_string() ? id->get<std::string>() : id->dump();
}

class IdListParser final : public Parser {
 public:
  IdListParser(const IdColumn& ids, const ParserSetup& setup) : Parser(setup), ids_(ids) {}

 private:
  void parse_row(std::string_view row) override {
    std::string id = listed_id(ids_, row, format_.dialect.separator, fields_);
    if (ids_.guarded && has_guard(id)) id.erase(0, 1);
    if (!id.empty()) add_ids(output_.vertices, id, id, 1);
  }

  const IdColumn& ids_;
};

}  // namespace

std::string listed_id(const IdColumn& ids, std::string_view row, char separator, Fields& fields) {
  if (trimmed(row).empty() || row == dos_end_of_file) return "";
  if (ids.json_key) return json_id(row, *ids.json_key);
  fields.split(row, separator);
  const std::string_view id = fields[ids.column];
  if (id.empty() && fields.filled() > 0) throw BadLine("column {} has no id", ids.column + 1);
  return trimmed(row) == ids.header_row ? "" : std::string(id);
}

std::unique_ptr<Parser> make_parser(const IdColumn& ids, const ParserSetup& setup) {
  return std::make_unique<IdListParser>(ids, setup);
}

}  // namespace brink::io
