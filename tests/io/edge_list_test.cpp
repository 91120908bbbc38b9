#include <algorithm>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

enum class Ids { compact, sparse, negative, names, awkward, late_name };

std::vector<std::string> make_ids(Ids kind, std::mt19937_64& random) {
  const std::vector<std::string> awkward{"a,b",        "line\nbreak", "\"",    "x\r\n\"y\",\"z\n",
                                         "1,2\n3,4\n", "Zoë",         " pad ", "#tag",
                                         "007",        "7",           "a;b",   "\n"};
  std::vector<std::string> ids;
  for (int i = 0; i < 60; ++i) {
    const std::uint64_t bits = random() >> random() % 64;
    if (kind == Ids::compact || kind == Ids::late_name)
      ids.push_back(std::to_string(99'999'970 + i));
    if (kind == Ids::sparse) ids.push_back(std::to_string(bits));
    if (kind == Ids::negative)
      ids.push_back(std::to_string(static_cast<std::int64_t>(i % 2 == 0 ? bits : ~bits)));
    if (kind == Ids::names) ids.push_back(fmt::format("{}{}", i % 5 == 0 ? "é" : "v", bits));
    if (kind == Ids::awkward) ids.push_back(awkward[i % awkward.size()]);
  }
  return ids;
}

const Arcs triangle{{"1", "2", 4}, {"2", "3", 0.5}, {"3", "1", 7}};

}  // namespace

TEST_CASE("an edge list reads the same wherever shares and buffers begin") {
  const Ids kind =
      GENERATE(Ids::compact, Ids::sparse, Ids::negative, Ids::names, Ids::awkward, Ids::late_name);
  const int seed = GENERATE(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11);
  std::mt19937_64 random(seed * 10 + static_cast<int>(kind));
  const char separator = ",;\t "[seed % (kind == Ids::awkward ? 3 : 4)];
  const char* end = std::array{"\n", "\r\n", "\r"}[random() % 3];
  const bool extra_column = random() % 2 == 0;
  Arcs arcs = random_arcs(random, make_ids(kind, random), 1 + random() % 400);
  if (kind == Ids::late_name) arcs.emplace_back("99999971", "099999971", 2);

  std::string text = random() % 2 == 0 ? "\xEF\xBB\xBF" : "";
  if (kind == Ids::awkward || random() % 2 == 0) {
    text += fmt::format("from{0}to{0}weight{1}{2}", separator,
                        extra_column ? separator + std::string("remark") : "", end);
  }
  for (const auto& [source, target, weight] : arcs) {
    const bool quote = kind == Ids::awkward || random() % 40 == 0;
    text += fmt::format("{1}{0}{2}{0}{3}", separator, quote ? in_quotes(source) : source,
                        quote ? in_quotes(target) : target, weight);
    if (extra_column)
      text +=
          separator + (separator != ' ' && random() % 9 == 0 ? in_quotes("8,9\n10\t11") : "text");
    text += end;
    if (random() % 40 == 0) text += fmt::format("{}{}", random() % 2 == 0 ? "" : "# 5 6", end);
  }
  CAPTURE(kind, seed, text);

  for (const std::size_t buffer : {1 + random() % 20, 700 + random() % 2000}) {
    ReadOptions options = with_weights();
    options.buffer_bytes = buffer;
    options.threads = 1 + random() % 3;
    const GraphInput graph = read_text("g.txt", text, options);
    CHECK(edges_of(graph) == sorted(arcs));
    CHECK(graph.reading.edges == arcs.size());
    options.weights = Weights::ignore;
    CHECK(edges_of(read_text("g.txt", text, options)) == without_weights(arcs));
  }
}

TEST_CASE("lists as people and programs save them give the same graph") {
  const std::string text = GENERATE(
      "1 2 4\n2 3 .5\n3 1 7", "  1\t2   4 # first\n\n2 3 5e-1\r\n% remark\n3 1 +7 1700000000\n",
      "1 2 {'weight': 4}\n2 3 {'a': 'x, }', 'weight': np.float64(0.5)}\n3 1 {'weight': 7, 'b': [1, "
      "2]}\n",
      "Source,Target,Weight\n1,2,4\n,,\n2, 3, 0.5\n\"3\",\"1\",\"7\"\n",
      "Roads of the county,,\n,,\nfrom,to,Weight (km)\n1,2,4\n2,3,0.5\n3,1,7\n",
      "Exported,today\n\nleft,right,weight\n1,2,4\n2,3,0.5\n3,1,7\n",
      "sep=;\nfrom;to;weight\n1;2;4\n2;3;0,5\n3;1;7\n", "1;2;4,0\n2;3;0,5\n3;1;7,0\n",
      "weight|id|target|source\n4|10|2|1\n0.5|11|3|2\n7|12|1|3\n",
      "id_2,id_1,weight\n2,1,4\n3,2,0.5\n1,3,7\n", ",0,1,weight\n0,1,2,4\n1,2,3,0.5\n2,3,1,7\n",
      ",1,2,4\n,2,3,0.5\n,3,1,7\n",
      "src\tdst\tnote\tcost\n1\t2\t\t4\n2\t3\t5\" nail, bent\t0.5\n3\t1\t\xFF\t7\n",
      "a,b,weight\n1,2,4\n\xEF\xBB\xBF"
      "a,b,weight\n2,3,0.5\n3,1,7\n");
  CAPTURE(text);
  const GraphInput graph = read_text("g", text, with_weights());
  CHECK(edges_of(graph) == triangle);
  CHECK(graph.reading.directed);
}

TEST_CASE("a first row of names is a header or an edge only on evidence") {
  const auto count = [](const std::string& text, std::optional<bool> header = {}) {
    ReadOptions options;
    options.header = header;
    return read_text("g.csv", text, options).reading.edges;
  };
  CHECK(count("Ada,Bo\nBo,Cy\n") == 2);
  CHECK(count("user1,user2\nuser3,user4\n") == 2);
  CHECK(count("Ada,Bo,3\nCy,Di,4\n") == 2);
  CHECK(count("#a,#b\n#b,#c\n# remark, too\n") == 2);
  CHECK(count("# Undirected graph\nfrom,to\na,#b\n#b,c\n") == 2);
  CHECK(count("from,to\n1,2\n2,#b\n#b,3\n") == 3);
  CHECK(count("source,target,weight\nsource,a,1\na,target,2\n") == 2);
  CHECK(count("who,whom,since\nCy,Di,4\n") == 1);
  CHECK(count("Source,Target\nCy,Di\n") == 1);
  CHECK(contains(message_of([&] { count("who,whom\nCy,Di\n"); }), "add: --header"));
  CHECK(count("who,whom\nCy,Di\n", true) == 1);
  CHECK(count("who,whom\nCy,Di\n", false) == 2);
  CHECK(contains(read_text("g.el", "Ada Bo\nCy Di\n").reading.format,
                 "\"Ada Bo\" is taken as an edge"));
}

TEST_CASE("columns are chosen by name or number") {
  ReadOptions options = with_weights();
  options.source_column = "Giver";
  options.target_column = std::to_string(1);
  options.weight_column = "sum";
  CHECK(edges_of(read_text("g.csv", "taker,weight,giver,sum\n2,x,1,4\n3,,2,0.5\n1,-,3,7\n",
                           options)) == triangle);
  CHECK(contains(message_of([&] { read_text("g.csv", "a,b,sum\n1,2,3\n", options); }),
                 "no column is named \"Giver\""));
}

TEST_CASE("weights that are not asked for cannot make a reading fail") {
  CHECK(edges_of(read_text("g.csv", "a,b,weight\n1,2,n/a\n2,3,\n3,1,-1\n")) ==
        without_weights(triangle));
  CHECK_FALSE(read_text("g", "1 2 {}\n2 3 {}\n", with_weights()).reading.weighted);
  CHECK(edges_of(read_text("g", "1 2 {}\n2 3 {'weight': 5}\n", with_weights())) ==
        Arcs{{"1", "2", 1}, {"2", "3", 5}});
}

TEST_CASE("SNAP and KONECT headers give the direction") {
  CHECK(read_text("g", "# Directed graph: g.txt\n# Nodes: 2 Edges: 1\n1\t2\n").reading.directed);
  CHECK_FALSE(read_text("g", "# Undirected graph: g.txt\n1\t2\n").reading.directed);
  CHECK_FALSE(read_text("g", "sep=;\n# Undirected graph\n1;2\n").reading.directed);
  CHECK(read_text("out.g", "% asym unweighted\n1 2\n").reading.directed);
  CHECK_FALSE(read_text("out.g", "% sym unweighted\n% 1 2 2\n1 2\n").reading.directed);
  CHECK(edges_of(read_text("out.g", "% bip unweighted\n1 1\n2 1\n")) ==
        Arcs{{"left:1", "right:1", 1}, {"left:2", "right:1", 1}});

  ReadOptions options;
  options.directed = true;
  const GraphInput graph = read_text("out.g", "% sym unweighted\n1 2\n", options);
  CHECK(graph.reading.directed);
  CHECK(edges_of(graph) == Arcs{{"1", "2", 1}});
}

TEST_CASE("a list of several blocks keeps its edges when a name comes last") {
  const std::size_t count = detail::max_block_edges + 1000;
  std::string text;
  for (std::size_t i = 0; i < count; ++i)
    text += fmt::format("{} {}\n", i % 1000, (i % 1000 + 1) << 30);
  ReadOptions options;
  options.threads = 3;
  const GraphInput graph = read_text("g.el", text + "x 5\n", options);
  const Arcs arcs = edges_of(graph);
  REQUIRE(arcs.size() == count + 1);
  CHECK(graph.ids.size() == 2001);
  CHECK(std::all_of(arcs.begin(), arcs.end() - 1, [](const Arc& arc) {
    return std::stoull(std::get<1>(arc)) == (std::stoull(std::get<0>(arc)) + 1) << 30;
  }));
}

TEST_CASE("fields past the header are ignored, unless they could be thousands") {
  ReadOptions chosen;
  chosen.source_column = "1";
  const Arcs expected = edges_of(read_text("g.el", "1 2\n2 1\n"));
  CHECK(edges_of(read_text("g.csv", "a,b\n1,2,100\n2,1,250\n")) == expected);
  CHECK(edges_of(read_text("g.csv", "a,b\n1,2\n2,1,25\n")) == expected);
  CHECK(edges_of(read_text("g.csv", "a,b\n1,2\n2,1,250\n", chosen)) == expected);
}
