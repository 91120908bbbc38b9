// The fast parser against the general one. The fast parser needs some hundred bytes of text in
// hand, so a tiny buffer leaves every row to the general parser.

#include <fmt/ranges.h>

#include <algorithm>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

std::string pick(std::mt19937_64& random, const std::vector<std::string>& choices) {
  return choices[random() % choices.size()];
}

/// Regular rows with the columns in any order. Below the rows that detection sees, a few are odd.
std::string random_table(std::mt19937_64& random) {
  const std::string separator = pick(random, {" ", "\t", ",", ";", "|"});
  const std::string end = pick(random, {"\n", "\n", "\r\n", "\r"});
  const std::string prefix = pick(random, {"", "", "v", "a_long_name_", "N"});
  std::vector<std::string> names{"source", "target"};
  for (const char* name : {"weight", "remark", "type"}) {
    if (random() % 2 == 0) names.emplace_back(name);
  }
  const bool has_header = random() % 4 != 0;
  if (has_header && random() % 2 == 0) std::ranges::shuffle(names, random);
  const std::vector<std::string> odd{"",
                                     " ",
                                     "007",
                                     "-3",
                                     "1e3",
                                     "2.5",
                                     "+4",
                                     "nan",
                                     "NA",
                                     "\\N",
                                     "#",
                                     "#x",
                                     "%x",
                                     "// x",
                                     "{}",
                                     "{'a':",
                                     "\"q\"",
                                     "\"",
                                     "a b",
                                     " a",
                                     "a ",
                                     "a\tb",
                                     "1,003",
                                     "é",
                                     "\xFF",
                                     "#N/A",
                                     "source",
                                     "x!y",
                                     "\x1A",
                                     "\xEF\xBB\xBFx",
                                     "Undirected",
                                     "18446744073709551615",
                                     "99999999999999999999",
                                     std::string(300, 'x')};

  std::string text = has_header ? fmt::format("{}{}", fmt::join(names, separator), end) : "";
  for (int row = 0; row < 330; ++row) {
    std::vector<std::string> cells;
    for (const std::string& name : names) {
      const std::string number = std::to_string(random() % 50 << random() % 2 * 30);
      cells.push_back(name == "type"     ? "Directed"
                      : name == "remark" ? "text"
                      : name == "weight" ? number + pick(random, {"", ".25"})
                                         : prefix + number);
    }
    if (row > 210 && row < 270 && random() % 25 == 0) {
      const std::uint64_t change = random() % 6;
      if (change == 0) cells.pop_back();
      if (change == 1) cells.emplace_back();
      cells[random() % cells.size()] = pick(random, odd);
    }
    text += fmt::format("{}{}", fmt::join(cells, separator), end);
  }
  return text;
}

}  // namespace

TEST_CASE("the fast parser gives what the general one does") {
  const Scratch scratch;
  int read = 0;
  constexpr int seeds = 150;
  for (int seed = 0; seed < seeds; ++seed) {
    std::mt19937_64 random(seed + 1000 * world().size());
    const std::string path = scratch.write("g.txt", random_table(random));
    ReadOptions options = with_weights(static_cast<Weights>(seed % 3));
    const auto outcome = [&](std::size_t buffer_bytes) {
      options.buffer_bytes = buffer_bytes;
      Arcs arcs;
      std::string message =
          message_of([&] { arcs = edges_of(read_graph(world(), {path}, options)); });
      // As text, because a weight that is NaN equals nothing.
      std::vector<std::string> rows{message};
      for (const auto& [from, to, weight] : arcs)
        rows.push_back(fmt::format("{}>{}>{}", from, to, weight));
      std::ranges::sort(rows);
      return rows;
    };
    CAPTURE(seed);
    const auto general = outcome(64);
    CHECK(outcome(1 << 16) == general);
    read += general[0].empty() ? 1 : 0;
  }
  CHECK(read > seeds / 5);
  CHECK(read < seeds);
}
