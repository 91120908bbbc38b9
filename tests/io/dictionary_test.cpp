#include <numeric>
#include <set>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Reads a cycle through `ids`, which are in order, and checks that each has its place as number.
void check_numbering(const std::vector<std::string>& ids, const std::vector<std::string>& unknown) {
  std::string text = "source,target\n";
  for (std::size_t i = 0; i < ids.size(); ++i)
    text += ids[i * 7919 % ids.size()] + "," + ids[i] + "\n";
  ReadOptions options;
  options.threads = 1 + (ids.size() + world().size()) % 3;
  options.buffer_bytes = 1000;
  const Dictionary dictionary = read_text("g.csv", text, options).ids;
  REQUIRE(dictionary.size() == ids.size());
  CHECK_FALSE(dictionary.has_gaps());

  // Each rank asks about another part.
  const std::size_t skip = std::min<std::size_t>(world().rank(), ids.size());
  const std::vector<std::string> mine(ids.begin() + skip, ids.end());
  std::vector<VertexNumber> numbers(mine.size());
  std::iota(numbers.begin(), numbers.end(), skip);
  CHECK(dictionary.numbers(mine) == numbers);
  CHECK(dictionary.ids(numbers) == mine);
  CHECK(dictionary.numbers(unknown) == std::vector(unknown.size(), no_vertex_number));
}

template <class Integer>
std::vector<std::string> texts_of(const std::set<Integer>& values) {
  std::vector<std::string> texts;
  texts.reserve(values.size());
  for (const Integer value : values) texts.push_back(std::to_string(value));
  return texts;
}

}  // namespace

TEST_CASE("numbers follow the order of the ids") {
  const std::size_t count = GENERATE(0, 40, 3000);
  std::mt19937_64 random(count);
  std::set<std::uint64_t> large{7, ~std::uint64_t{0}};
  std::set<std::int64_t> negative{7, std::numeric_limits<std::int64_t>::min()};
  std::set<std::string> names{"7", "07", "é"};
  for (std::size_t i = 0; i < count; ++i) {
    large.insert(100 + (random() >> (1 + i % 50)));
    negative.insert(static_cast<std::int64_t>(random()));
    names.insert(std::string(i % 30, 'n') + fmt::format("x{:x}", random() >> i % 64));
  }
  const std::vector<std::string> unknown{"", "0", "8", "007", "+7", "7.0", " 7", "zzz", "-1"};
  check_numbering(texts_of(large), unknown);
  check_numbering(texts_of(negative), unknown);
  check_numbering({names.begin(), names.end()}, unknown);
}

TEST_CASE("close ids are a range with gaps, wherever it lies") {
  const std::uint64_t first = GENERATE(std::uint64_t{0}, 5, 0xFFFFFFFE, ~std::uint64_t{0} - 4);
  const GraphInput graph =
      read_text("g.el", fmt::format("{0} {1}\n{1} {2}\n", first + 4, first, first + 1));
  CHECK(graph.ids.has_gaps());
  CHECK(graph.ids.size() == 5);
  const std::vector<std::string> ids{std::to_string(first + 4), std::to_string(first + 5),
                                     fmt::format("0{}", first)};
  CHECK(graph.ids.numbers(ids) == std::vector<VertexNumber>{4, no_vertex_number, no_vertex_number});
  for (const detail::EdgeBlock& block : graph.edges) CHECK(block.ends.high.empty());
}

TEST_CASE("a wide range with few ids in it is not kept") {
  std::string text;
  for (int i = 0; i < 50000; ++i) text += fmt::format("{} {}\n", i % 100 * 1000, i % 7 * 1000);
  CHECK(read_text("g.el", text).ids.size() == 100);
}
