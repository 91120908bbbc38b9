// Files of ids: lists of sources, and of vertices.

#include <algorithm>
#include <numeric>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

using Texts = std::vector<std::string>;

GraphInput with_vertices(const std::string& edges, const std::string& vertices) {
  const Scratch scratch;
  ReadOptions options;
  options.vertices = scratch.write("vertices", vertices);
  options.buffer_bytes = 4;
  options.threads = 2;
  return read_graph(world(), {scratch.write("edges", edges)}, options);
}

Texts all_ids(const GraphInput& graph) {
  CHECK_FALSE(graph.ids.has_gaps());
  std::vector<VertexNumber> numbers(graph.ids.size());
  std::iota(numbers.begin(), numbers.end(), 0);
  return graph.ids.ids(numbers);
}

}  // namespace

TEST_CASE("a list of ids is read line by line") {
  const Scratch scratch;
  const std::string path = scratch.write("ids",
                                         "\xEF\xBB\xBF"
                                         "007\r\n\r\n# remark\r\n Ada Lund \r\"Lund, Eli\"\n#tag");
  const IdList list = read_id_list(world(), path);
  CHECK(list.ids == Texts{"007", "Ada Lund", "Lund, Eli", "#tag"});
  CHECK(list.lines == std::vector<std::uint64_t>{1, 4, 5, 6});
  CHECK(contains(message_of([&] { read_id_list(world(), scratch.write("ids", "\n")); }), "no id"));
}

TEST_CASE("a list of ids may be a table, with or without a header") {
  const Scratch scratch;
  const std::vector<std::pair<std::string, Texts>> tables{
      {"5\n7\n", {"5", "7"}},
      {"id\n5\n", {"5"}},
      {"picked\n5\n7\n", {"5", "7"}},
      {"5 0.25\n7 0.5\n", {"5", "7"}},
      {"5,Rome\n7,New York\n", {"5", "7"}},
      {"Chosen ones;;\n;;\nNode;Town;Size\n5;Rome;2,5\n7;Oslo;0,7\n", {"5", "7"}},
      {",user_id\n0,5\n1,7\n", {"5", "7"}},
      {"\"x\"\n\"1\" 5\n\"2\" 7\n\"3\" 8\n", {"5", "7", "8"}},
      {"name\nAda Lund\nBo\n", {"Ada Lund", "Bo"}},
      {"Route 66\nRoute 9\n", {"Route 66", "Route 9"}},
      {"Lund, Ada\nChen, Bo\n", {"Lund, Ada", "Chen, Bo"}},
      {"who\tage\nAda\t30\nLund, Eli\t41\n", {"Ada", "Lund, Eli"}},
      {"Ada,30\nBo,41\n", {"Ada", "Bo"}},
      {"vertex,depth,parent\n'@ada,0,'@ada\n\"a,b\",,\n", {"'@ada", "a,b"}},
      {"source,vertex,depth\n1,5,0\n1,7,1\n", {"5", "7"}},
      {"{\"source\":\"1\",\"vertex\":\"a\\\"b\"}\n{\"source\":\"1\",\"vertex\":7}\n",
       {"a\"b", "7"}}};
  for (const auto& [text, ids] : tables) {
    CAPTURE(text);
    CHECK(read_id_list(world(), scratch.write("ids", text)).ids == ids);
  }
}

TEST_CASE("listed vertices count, with or without an edge") {
  CHECK(all_ids(with_vertices("2 3\n", "1\n2\n3\n4\n")) == Texts{"1", "2", "3", "4"});
  CHECK(all_ids(with_vertices("2 3\n", "id,size\n9,1\n2,1\n9,1\n")) == Texts{"2", "3", "9"});
  CHECK(all_ids(with_vertices("2 5\n", "1\n2\n")) == Texts{"1", "2", "5"});
  CHECK(all_ids(with_vertices("2 3\n", "2\nx\n")) == Texts{"2", "3", "x"});
  CHECK(all_ids(with_vertices("a b\n", "a 30\nc 41\n")) == Texts{"a", "b", "c"});
  CHECK(all_ids(with_vertices("a b\n", "c\na\n")) == Texts{"a", "b", "c"});
  CHECK(all_ids(with_vertices("", "7\n8\n")) == Texts{"7", "8"});
  CHECK(edges_of(with_vertices("2 30\n30 7\n", "5\n")) == Arcs{{"2", "30", 1}, {"30", "7", 1}});

  CHECK(all_ids(with_vertices("@a b\n", "vertex,core\n'@a,1\n'@c,0\n")) == Texts{"@a", "@c", "b"});
  CHECK(all_ids(with_vertices("'@a b\n", "'@a\nb\n")) == Texts{"'@a", "b"});
  CHECK(all_ids(with_vertices("'@a b\n", "vertex\n''@a\n")) == Texts{"'@a", "b"});

  CHECK(contains(message_of([] { with_vertices("a b\n", "who,town\na,Rome\n"); }),
                 "\"who\" may be a header or a vertex"));
  CHECK(contains(message_of([] { with_vertices("p tw 2 1\n1 2\n", "1\n"); }), "its own vertices"));
}
