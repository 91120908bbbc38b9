#include "cli/given_ids.hpp"

#include <fmt/format.h>

namespace brink::detail {

std::string GivenIds::describe(std::size_t i) const {
  const std::string place = file.empty() ? "" : fmt::format("{}: line {}: ", file, list.lines[i]);
  return place + role + " " + list.ids[i];
}

std::vector<VertexNumber> GivenIds::numbers(const Dictionary& ids, IdSpelling spelling) const {
  std::vector<VertexNumber> found = ids.numbers(list.ids);
  std::vector<std::size_t> places;
  std::vector<std::string> bare_ids;
  for (std::size_t i = 0; i < list.ids.size(); ++i) {
    const std::string_view bare = without_guard(list.ids[i]);
    if (bare.size() == list.ids[i].size()) continue;
    places.push_back(i);
    bare_ids.emplace_back(bare);
  }
  const std::vector<VertexNumber> bare = ids.numbers(bare_ids);

  // A graph may have both '@x and @x. Then a file's other ids must show that it has guards.
  const bool could_be_either = !file.empty() && spelling == IdSpelling::guarded;
  bool file_has_guards = false;
  for (std::size_t k = 0; k < places.size() && could_be_either; ++k) {
    file_has_guards |= found[places[k]] == no_vertex_number;
  }
  for (std::size_t k = 0; k < places.size(); ++k) {
    VertexNumber& number = found[places[k]];
    if (bare[k] == no_vertex_number) continue;
    if (number == no_vertex_number || file_has_guards) {
      number = bare[k];
    } else if (could_be_either) {
      throw InputError(fmt::format(
          "{} is a vertex, but so is {}, which Brink writes the same way: list the ids as they "
          "are in the graph, and give --exact-ids",
          describe(places[k]), bare_ids[k]));
    }
  }
  return found;
}

}  // namespace brink::detail
