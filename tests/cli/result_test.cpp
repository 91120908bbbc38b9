#include "brink/cli/result_column.hpp"
#include "cli/summary.hpp"
#include "support/graphs.hpp"

using namespace brink;
using namespace brink::test;

TEST_CASE("a column of signed integers keeps every digit") {
  const Graph graph = build(world(), {"", 7, true, {{0, 1}}});
  const Export exported(graph);
  const std::int64_t odd = -(std::int64_t{1} << 53) - 1;
  const Column column = ResultColumn("n", graph.vertex_array("n", odd)).make(exported);
  CHECK(std::get<SignedIntegers>(column.cells).values ==
        std::vector<std::int64_t>(exported.numbers().size(), odd));
}

TEST_CASE("a summary keeps every digit of any integer") {
  detail::Summary summary;
  summary.results.set("signed", -(std::int64_t{1} << 53) - 1)
      .set("unsigned", ~std::uint64_t{0})
      .set("narrow", 7U)
      .set("flag", true)
      .set("text", "word")
      .set("missing", nullptr);
  CHECK(contains(summary.json(), R"("signed":-9007199254740993,"unsigned":18446744073709551615,)"
                                 R"("narrow":7,"flag":true,"text":"word","missing":null})"));
  CHECK(summary.text().starts_with("signed: -9007199254740993\n"));
}
