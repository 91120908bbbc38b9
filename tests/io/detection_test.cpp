// Tables that are easy to misread. Each is read rightly, or refused with options that read it.

#include <sstream>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

struct Table {
  std::string name;
  std::string text;
  Arcs arcs;
};

const Arcs numbers{{"7", "3", 1}, {"3", "9", 1}, {"9", "7", 1}, {"3", "8", 1}};
const Arcs people{{"Ada", "Bo", 1}, {"Bo", "Cy", 1}, {"Cy", "Ada", 1}, {"Bo", "Di", 1}};

/// A row for each arc, where {0} and {1} are its ends and {2} counts from 1.
Table table_of(std::string name, std::string top, const std::string& row, const Arcs& arcs) {
  int count = 0;
  for (const auto& [source, target, weight] : arcs) {
    top += fmt::format(fmt::runtime(row + "\n"), source, target, ++count);
  }
  return {std::move(name), std::move(top), arcs};
}

/// The options in each line of advice.
std::vector<ReadOptions> advice_in(const std::string& message) {
  std::vector<ReadOptions> advice;
  for (std::size_t at = 0; (at = message.find("add: ", at + 1)) != message.npos;) {
    ReadOptions& options = advice.emplace_back();
    std::istringstream words(message.substr(at + 5, message.find('\n', at) - at - 5));
    for (std::string word; words >> word;) {
      if (word == "--source-column") {
        words >> options.source_column;
      } else if (word == "--target-column") {
        words >> options.target_column;
      } else if (word == "--format") {
        words >> options.format;
      } else if (word == "--header" || word == "--no-header") {
        options.header = word == "--header";
      } else if (word == "--directed" || word == "--undirected") {
        options.directed = word == "--directed";
      } else {
        REQUIRE(word == "--literal-ids");
        options.literal_ids = true;
      }
    }
  }
  return advice;
}

}  // namespace

TEST_CASE("a table that says what it means needs no option") {
  const std::vector<Table> tables{
      table_of("g.txt", "\"from\" \"to\"\n", "\"{2}\" {0} {1}", numbers),
      table_of("g.txt", "\"V1\" \"V2\"\n", "\"{2}\" \"{0}\" \"{1}\"", people),
      table_of("g.csv", "\"\",\"V1\",\"V2\"\n", "\"{2}\",{0},{1}", numbers),
      table_of("g.csv", "to:END_ID(A),:TYPE,:START_ID\n", "{1},KNOWS,{0}", people),
      table_of("g.csv", "when|Account1.id|Account2.id\n", "2020-01-0{2}|{0}|{1}", numbers),
      table_of("g.csv", "start_time,end_time,start_station_id,end_station_id\n", "{2},{2},{0},{1}",
               numbers),
      table_of("g.csv", "node1,node2,start,end\n", "{0},{1},{2},{2}", numbers),
      table_of("g.tsv", "PARTICIPANT_A\tKIND\tPARTICIPANT_B\n", "{0}\tbinds\t{1}", people),
      table_of("g.tsv", "subject\tpredicate\tobject\n", "{0}\tknows\t{1}", people),
      table_of("g.csv", "edge,u,v\n", "{2},{0},{1}", numbers),
      table_of("g.txt", "# A remark\n#Key\tGene A\tGene B\n", "{2}\t{0}\t{1}", numbers),
      table_of("g.txt", "% target source\n", "{1} {0}", numbers),
      table_of("g.txt", "# two words\n", "{0} {1}", numbers),
      table_of("g.csv", "Saved,2020-05-06\ntarget,source\n", "{1},{0}", people),
      table_of("g.txt", "Roads 1999\nfrom to\n", "{0} {1}", numbers),
      table_of("g.txt", "", "{0} {1} {2}", numbers),
      table_of("g.csv", "", "{0},{1},friend", people),
      table_of("g.csv", "", "{0},{1},2020-01-0{2}", {{"Ada", "Bo", 1}, {"Cy", "Di", 1}}),
      table_of("g.csv", "", "{0},{1},2020-01-0{2},red", numbers),
      table_of("g.csv", "", "{0},{1},{{'a': 1, 'b': 'x'}}", people),
      table_of("g.csv", "follower,followed,since\n", "{0},{1},{2}", people),
      table_of("g.txt", "", "{0} {1} 7", {{"1", "2", 1}, {"2", "3", 1}, {"3", "4", 1}}),
      table_of("g.txt", "", "{0} {1}", {{"(0,0)", "(0,1)", 1}, {"(0,1)", "(1,1)", 1}}),
      table_of("g.txt", "", "{0}\t{1}", {{"(0, 0)", "(0, 1)", 1}, {"(0, 1)", "(1, 1)", 1}}),
      table_of("g.csv", "reader,book\n", "{0},{1}", {{"Ada", "1", 1}, {"Ada", "2", 1}}),
      table_of("g.csv", "from,to\n", "{0},{1}", {{"NA", "ZA", 1}, {"ZA", "BW", 1}}),
      table_of("g.csv", "from,to\n", "\"{0}\",\"{1}\"", {{"NA", "Bo", 1}}),
      table_of("g.txt", "# Undirected graph\n# Nodes: 4 Edges: 3\n", "{0} {1}", numbers)};
  for (const Table& table : tables) {
    CAPTURE(table.text);
    Arcs found;
    CHECK(message_of([&] { found = edges_of(read_text(table.name, table.text)); }).empty());
    CHECK(found == sorted(table.arcs));
  }
}

TEST_CASE("the first advice of a refusal reads the graph, and every other reads one") {
  const Arcs lists{{"1", "2", 1}, {"1", "3", 1}, {"2", "3", 1}};
  const std::vector<Table> tables{
      table_of("g.csv", "when,who,whom\n", "2020-01-0{2},{0},{1}", people),
      table_of("g.txt", "", "2020-01-01 10:00:0{2} {0} {1}", numbers),
      table_of("g.txt", "", "160000000{2} {0} {1}", numbers),
      table_of("g.txt", "", "{2} {0} {1}", people),
      table_of("g.csv", "link,p,q,lanes\n", "{2},{0},{1},2", numbers),
      table_of("g.txt", "#Key\tBait\tPrey\n", "90{2}\t{0}\t{1}", numbers),
      table_of("g.txt", "from to\n", "1{2} {0} {1}", numbers),
      table_of("g.txt", "from node to node\n", "{0} {1}", numbers),
      table_of("g.txt", "", "{0} knows {1}", people),
      table_of("g.txt", "", "{0} -> {1}", numbers),
      table_of("g.txt", "", "e {0} {1}", numbers),
      table_of("g.csv", "", "{0},kind{2},{1}", people),
      table_of("g.dat", "", "XY,10{2},{0},{1},direct", people),
      table_of("g.csv", "who,whom\n", "{0},{1}", people),
      table_of("g.txt", "person friend\n", "{0} {1}", people),
      table_of("g.txt", "Roads 1999\n", "{0} {1}", numbers),
      table_of("g.txt", "9 4\n", "{0} {1}", numbers),
      table_of("g.txt", "9 4\n", "{0} {1} 5", numbers),
      table_of("g.txt", "9 9 4\n", "{0} {1}", numbers),
      table_of("g.txt", "9 4 1\n", "{0} {1} 5", numbers),
      table_of("g.txt", "9\n", "{0} {1}", numbers),
      table_of("g.txt", "9\n4\n", "{0} {1}", numbers),
      table_of("g.mtx", "9 9 4\n", "{0} {1} 2", numbers),
      table_of("g.mtx", "%%MatrixMarket matrix coordinate pattern general\n", "{0} {1}", numbers),
      table_of("g.csv", "from,to\n", "{0},{1}", {{"Ada", "NULL", 1}}),
      {"g.txt", "1 2 3\n2 3\n3\n", lists},
      {"g.txt", "1\t2,3\n2\t3\n", lists},
      {"g.csv", "node,friends\n1,\"2,3\"\n2,3\n", lists},
      {"g.txt", "1: 2 3\n2: 3\n", lists},
      {"g.txt", "1 [2, 3]\n2 [3]\n", lists},
      {"g.txt",
       "Ada Bo\nBo Cy Di\nCy Ada\nDi Ed Bo\n",
       {{"Ada", "Bo", 1},
        {"Bo", "Cy", 1},
        {"Bo", "Di", 1},
        {"Cy", "Ada", 1},
        {"Di", "Ed", 1},
        {"Di", "Bo", 1}}},
      {"g.txt",
       "4 4\n2 3 4\n1 3\n1 2\n1\n",
       {{"1", "2", 1}, {"1", "3", 1}, {"1", "4", 1}, {"2", "3", 1}}},
      {"g.txt", "Ada Bo\nBo Cy x\n", {{"Ada", "Bo", 1}, {"Bo", "Cy", 1}}},
      {"g.csv", "a,b\n1,2\n2,1,250\n", {{"1", "2", 1}, {"2", "1", 1}}}};
  for (const Table& table : tables) {
    const std::string message = message_of([&] { read_text(table.name, table.text); });
    CAPTURE(table.text, message);
    const std::vector<ReadOptions> advice = advice_in(message);
    CHECK_FALSE(advice.empty());
    for (const ReadOptions& options : advice) {
      Arcs found;
      const std::string again =
          message_of([&] { found = edges_of(read_text(table.name, table.text, options)); });
      CAPTURE(again);
      if (&options == advice.data()) CHECK(found == sorted(table.arcs));
      // Another reading may be impossible for this file, but must not lead to another question.
      CHECK_FALSE(contains(again, "add: "));
    }
  }
}

TEST_CASE("a refusal shows the rows as they were split") {
  CHECK(
      message_of([] { read_text("g.txt", "a to b\nb to c\n"); })
          .ends_with("g.txt: line 1: cannot tell which columns are the ends of an edge: columns 1 "
                     "and 3 have the most ids in common\n"
                     "  The first rows were split into these columns:\n"
                     "    1    2     3\n"
                     "    \"a\"  \"to\"  \"b\"\n"
                     "    \"b\"  \"to\"  \"c\"\n"
                     "  If each row is an edge from column 1 to column 3, add: "
                     "--source-column 1 --target-column 3\n"
                     "  If each row is an edge from column 1 to column 2, add: "
                     "--source-column 1 --target-column 2"));
}

TEST_CASE("plain lists of any order and size need no option") {
  for (int seed = 0; seed < 60; ++seed) {
    std::mt19937_64 random(seed);
    const int vertices = 10 << seed % 8;
    Arcs arcs = random_arcs(random, ids_from_one(vertices), (2 + random() % 4) * vertices, 1);
    if (seed % 2 == 0) {
      std::ranges::sort(arcs, {}, [](const Arc& arc) { return std::stoi(std::get<0>(arc)); });
    }
    std::string text;
    for (const auto& [source, target, weight] : arcs) {
      text +=
          fmt::format("{} {} {}{}\n", source, target, weight, seed % 3 == 0 ? " 1700000000" : "");
    }
    CAPTURE(seed);
    CHECK(edges_of(read_text("g.txt", text, with_weights())) == sorted(arcs));
  }
}

TEST_CASE("among columns of integers, the ends are told by their ranges in the whole file") {
  const int vertices = GENERATE(300, 50000);
  const bool is_sorted = GENERATE(false, true);
  std::mt19937_64 random(vertices);
  Arcs arcs = random_arcs(random, ids_from_one(vertices), 1500);
  if (is_sorted) std::ranges::sort(arcs, {}, [](auto& arc) { return std::stoi(std::get<0>(arc)); });
  // Each row has the ends {0} and {1}, and of a counter, a time, a layer, a year and a weight some.
  const auto text_of = [&](const std::string& row) {
    std::string text;
    for (int count = 0; const auto& [source, target, weight] : arcs) {
      text += fmt::format(fmt::runtime(row + "\n"), source, target, count++,
                          1500000000 + random() % 9999999, 1 + random() % 4, 1990 + random() % 16,
                          1 + random() % 99);
    }
    return text;
  };
  for (const char* row : {"{0} {1} {6}", "{0} {1} {3} {3}", "{0} {1} {4} {4}", "{0} {1} {2}"}) {
    CAPTURE(vertices, is_sorted, row);
    CHECK(edges_of(read_text("g.txt", text_of(row))) == without_weights(arcs));
  }
  for (const char* row : {"{2} {0} {1}", "{3} {0} {1}", "{4} {0} {1} {4}", "{5},{0},{1}",
                          "1 {0} {1}", "{0} {4} {1}", "{0} {5} {1} {5}"}) {
    CAPTURE(vertices, is_sorted, row);
    const std::string text = text_of(row);
    const auto advice = advice_in(message_of([&] { read_text("g.txt", text); }));
    REQUIRE_FALSE(advice.empty());
    CHECK(edges_of(read_text("g.txt", text, advice[0])) == without_weights(arcs));
  }
}

TEST_CASE("weighted stars, paths and ratings need no option") {
  const int count = GENERATE(5, 100, 1000);
  const std::string row = GENERATE("0 {0} {2}", "{0} 0 {2}", "{0} {1} {2}", "{3} {4} {5}");
  std::mt19937_64 random(count);
  std::string text;
  for (int i = 1; i <= count; ++i) {
    text += fmt::format(fmt::runtime(row + "\n"), i, i + 1, 1 + random() % 99, 1 + i / 20,
                        1 + random() % 9000, 1 + random() % 5);
  }
  CAPTURE(count, row);
  CHECK(std::ssize(edges_of(read_text("g.txt", text))) == count);
}

TEST_CASE("Gephi's column of types gives the direction") {
  const std::string header = "Source,Target,Type\n";
  CHECK_FALSE(read_text("g.csv", header + "a,b,Undirected\nb,c,undirected\n").reading.directed);
  const GraphInput mixed = read_text("g.csv", header + "a,b,Undirected\nb,c,Directed\n");
  CHECK(mixed.reading.directed);
  CHECK(edges_of(mixed) == Arcs{{"a", "b", 1}, {"b", "a", 1}, {"b", "c", 1}});

  std::string late = header;
  for (int row = 0; row < 600; ++row) late += row == 300 ? "1,2,Directed\n" : "2,3,Undirected\n";
  const std::vector<ReadOptions> advice = advice_in(message_of([&] { read_text("g.csv", late); }));
  REQUIRE(advice.size() == 2);
  for (const ReadOptions& options : advice) {
    const Reading reading = read_text("g.csv", late, options).reading;
    CHECK(reading.edges == 600);
    CHECK(reading.directed == options.directed);
  }
}

TEST_CASE("a column option must name a column, whether weights are read or not") {
  ReadOptions options = with_weights(GENERATE(Weights::ignore, Weights::keep));
  options.weight_column = "span";
  for (const char* text : {"from,to,w\n1,2,3\n", "1 2 3\n", "1 2 {'w': 3}\n",
                           "%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 3\n"}) {
    CAPTURE(text);
    CHECK_FALSE(message_of([&] { read_text("g", text, options); }).empty());
  }
  std::string late;
  for (int row = 0; row < 600; ++row) late += row == 300 ? "1 2 {'span': 3}\n" : "2 3 {}\n";
  CHECK(read_text("g", late, options).reading.has_weights);
}

TEST_CASE("weights that are not read are still reported") {
  for (const char* text :
       {"from,to,cost\n1,2,3\n", "1 2 3\n", "1 2 {'weight': 3}\n", "p sp 2 1\na 1 2 3\n"}) {
    const Reading reading = read_text("g", text).reading;
    CAPTURE(text);
    CHECK((reading.has_weights && !reading.weighted));
  }
  for (const char* text :
       {"from,to,age\n1,2,3\n", "1 2\n", "1 2 {}\n", "# from to time\n1 2 3\n"}) {
    CAPTURE(text);
    CHECK_FALSE(read_text("g", text).reading.has_weights);
  }
}
