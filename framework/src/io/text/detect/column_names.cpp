#include "io/text/detect/column_names.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <vector>

#include "io/string_utils.hpp"

namespace brink::io {
namespace {

using WordPair = std::pair<std::string_view, std::string_view>;

/// The words that tell the two ends apart, at the start or the end of a name.
constexpr WordPair end_words[] = {{"source", "target"},     {"source", "destination"},
                                  {"source", "dest"},       {"source", "sink"},
                                  {"src", "dst"},           {"src", "dest"},
                                  {"src", "tgt"},           {"src", "trg"},
                                  {"src", "target"},        {"from", "to"},
                                  {"start", "end"},         {"origin", "destination"},
                                  {"origin", "dest"},       {"sender", "receiver"},
                                  {"sender", "recipient"},  {"parent", "child"},
                                  {"subject", "object"},    {"init", "term"},
                                  {"follower", "followee"}, {"citing", "cited"}};

/// The characters that do so, anywhere in a name.
constexpr WordPair end_letters[] = {{"1", "2"}, {"a", "b"}, {"i", "j"}, {"u", "v"}};

/// What the rest of such a name ends with. "start_time" and "end_time" are no ends.
constexpr std::string_view vertex_nouns[] = {
    "id",      "node", "vertex",    "name",       "user",        "person",  "author",
    "protein", "gene", "character", "interactor", "participant", "station", "airport"};

/// Longer text is no column name.
constexpr std::size_t longest_name = 80;

bool ends_with_vertex_noun(std::string_view name) {
  return std::ranges::any_of(vertex_nouns, [&](auto noun) { return name.ends_with(noun); });
}

/// Neo4j gives the role of a column after a colon, as in "person:START_ID(Person)".
std::optional<Ends> neo4j_ends(ColumnNames names) {
  const auto find = [&](const char* role) -> std::size_t {
    const auto has_role = [&](auto& name) { return lower_case(name).find(role) != name.npos; };
    return std::ranges::find_if(names, has_role) - names.begin();
  };
  const Ends ends{find(":start_id"), find(":end_id")};
  if (std::max(ends.source, ends.target) == names.size()) return std::nullopt;
  return ends;
}

/// Of several pairs of names in one header, the least is taken: an earlier kind of word, then a
/// bare word before an id before a name, then the leftmost.
using PairPriority = std::tuple<std::size_t, int, std::size_t>;

int stem_priority(std::string_view stem) { return stem.empty() ? 0 : stem.ends_with("id") ? 1 : 2; }

}  // namespace

std::string plain_name(std::string_view cell) {
  std::string name = lower_case(cell);
  std::erase_if(name,
                [](unsigned char c) { return c < 0x80 && !is_digit(c) && (c < 'a' || c > 'z'); });
  return name;
}

std::optional<Ends> named_ends(ColumnNames names) {
  if (const auto ends = neo4j_ends(names)) return ends;
  std::map<std::string, std::size_t> columns;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].size() <= longest_name) columns.emplace(plain_name(names[i]), i);
  }
  std::map<PairPriority, Ends> found;
  for (const auto& entry : columns) {
    const std::string& name = entry.first;
    const auto try_pair = [&](const WordPair& words, std::size_t at, std::size_t priority) {
      if (name.compare(at, words.first.size(), words.first) != 0) return;
      const auto other =
          columns.find(std::string(name).replace(at, words.first.size(), words.second));
      const std::string stem = std::string(name).erase(at, words.first.size());
      const bool is_end =
          ends_with_vertex_noun(stem) || stem == "end" || (stem.empty() && words.first.size() > 1);
      if (other == columns.end() || !is_end) return;
      // Beside other ends, "start" and "end" are times.
      if (name == "start") priority = std::size(end_words) + 1;
      found.emplace(PairPriority(priority, stem_priority(stem), entry.second),
                    Ends{entry.second, other->second});
    };
    for (std::size_t i = 0; i < std::size(end_words); ++i) {
      try_pair(end_words[i], 0, i);
      try_pair(end_words[i], name.size() - std::min(name.size(), end_words[i].first.size()), i);
    }
    for (const WordPair& letters : end_letters) {
      for (std::size_t at = 0; at < name.size(); ++at) try_pair(letters, at, std::size(end_words));
    }
  }
  if (found.empty()) return std::nullopt;
  return found.begin()->second;
}

std::optional<Ends> lettered_ends(ColumnNames names) {
  for (std::size_t i = 0; i + 1 < names.size(); ++i) {
    const std::string pair = plain_name(names[i]) + "," + plain_name(names[i + 1]);
    if (is_one_of(pair, {"a,b", "i,j", "u,v"})) return Ends{i, i + 1};
    if (!is_index_name(names[i]) && !is_row_key_name(names[i]) && !is_time_name(names[i])) break;
  }
  return std::nullopt;
}

std::optional<std::size_t> named_weight(ColumnNames names) {
  for (const char* name : {"weight", "weights", "edgeweight", "cost", "distance", "length"}) {
    for (std::size_t i = 0; i < names.size(); ++i) {
      // A unit or a type may follow, as in "Weight (km)" or "weight:float".
      if (plain_name(names[i].substr(0, names[i].find_first_of("([:"))) == name) return i;
    }
  }
  return std::nullopt;
}

bool is_index_name(std::string_view cell) {
  return is_one_of(plain_name(cell), {"", "unnamed0", "index"});
}

bool is_row_key_name(std::string_view cell) {
  return is_one_of(plain_name(cell), {"id", "edge", "edgeid", "eid", "link", "linkid", "arc",
                                      "arcid", "row", "rowid", "no", "nr", "key", "fid"});
}

bool is_time_name(std::string_view cell) {
  const std::string name = plain_name(cell);
  return is_one_of(name, {"t", "ts", "unixts", "time", "timestamp", "date", "datetime", "year"});
}

bool is_placeholder_name(std::string_view cell) {
  const std::string name = plain_name(cell);
  const std::size_t stem = name.find_first_of("0123456789");
  return stem != name.npos && is_integer(name.substr(stem)) &&
         (is_one_of(name.substr(0, stem), {"column", "col", "field"}) || cell.starts_with("_c") ||
          (stem == 1 && (cell[0] == 'V' || cell[0] == 'X')));
}

bool is_vertex_key_name(std::string_view cell) {
  return is_one_of(plain_name(cell), {"id", "vertex", "vertexid", "node", "nodeid", "name"});
}

bool is_vertex_column_name(std::string_view cell) {
  const std::string name = plain_name(cell);
  const auto is_name = [&](std::string_view word) {
    return name == word || name == std::string(word) + "s";
  };
  // "user_id", "userId" and "userid" are such names, but "David" is not.
  const auto ends_with = [&](std::string_view noun) {
    if (!name.ends_with(noun) || cell.size() <= noun.size()) return false;
    const std::size_t at = cell.size() - noun.size();
    return cell[at - 1] == '_' || cell[at - 1] == '.' ||
           (noun == "id" &&
            (cell[at] == 'I' || ends_with_vertex_noun(name.substr(0, name.size() - 2))));
  };
  constexpr std::string_view roles[] = {"vertices", "source",    "target",   "label",  "seed",
                                        "parent",   "neighbour", "neighbor", "friend", "next"};
  return std::ranges::any_of(vertex_nouns, is_name) || std::ranges::any_of(roles, is_name) ||
         std::ranges::any_of(vertex_nouns, ends_with);
}

bool is_direction_name(std::string_view cell) {
  return is_one_of(plain_name(cell), {"type", "edgetype", "direction"});
}

}  // namespace brink::io
