#include <unistd.h>

#include <filesystem>

#include "brink/io/memory.hpp"
#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

struct Refusal {
  std::string name;
  std::string bytes;
  std::string message;
};

std::string matrix(const std::string& kind, const std::string& rest) {
  return "%%MatrixMarket matrix coordinate " + kind + "\n" + rest;
}

}  // namespace

TEST_CASE("bad files are refused with their name and the cause") {
  using namespace std::string_literals;
  const std::string long_word((1 << 20) + 1, 'x');
  const std::string padding(1000, '\n');  // Rows near the end are parsed by other code.
  const std::vector<Refusal> refusals{
      {"g.el", "", "it holds no graph"},
      {"g.csv", "source,target\n", "it holds no graph"},
      {"g.csv",
       "\xFF\xFE"
       "1\0,\0"
       "2\0"s,
       "it is UTF-16"},
      {"g.csv",
       "1\0,\0"
       "2\0\n\0"s,
       "it is UTF-16"},
      {"g.bin", "\1\2\3\0\5\6\7"s, "it is binary"},
      {"g.txt", "<!DOCTYPE html>\n<p>Not found</p>\n", "it looks like a web page"},
      {"g.el", "1 2\n3\n", "line 2: an edge needs two ids"},
      {"g.el", "1 2\n2 Zo\xEB\n", "line 2: the id \"Zo\\xEB\" is not UTF-8"},
      {"g.el", "1 2\n2 " + long_word + "\n3 4\n",
       "line 2: the line is longer than the limit of 1.0 MiB"},
      {"g.csv", "a,b\n1,2\n2,\"3\n" + long_word + "\n4,5\n",
       "line 3: a quote is not closed within"},
      {"g.csv", "a,b\n1,2\n2,\"3\n4,5\n", "line 3: a quote is not closed"},
      {"g.csv", "a,b,c\n1,2,\"x\ny\"\n,3\n", "line 4: an edge needs two ids"},
      {"g.el", "Rome Oslo\nOslo New York\n", "line 2: this row has 3 fields"},
      {"g.csv", "from,to,weight\nAda,Bo,1\nLund, Eli,Bo,1\n" + padding,
       "line 3: this row has 4 fields"},
      {"g.csv", "from,to,weight\n1,2,3\n2,3,1,5\n" + padding,
       "line 3: the weight may be 1 or \"1,5\""},
      {"g.csv", "from,to\n\"1,001\",2\n1001,3\n", "line 2: some ids are plain integers"},
      {"g.csv", "to,weight\n1,2\n", "line 1: the header has no two columns"},
      {"g.csv", ",a,b,c\na,0,1,0\nb,1,0,1\nc,0,1,0\n", "line 1: the rows and columns match"},
      {"g.txt", "5 4\n2 3 4 5\n1 3 4\n1 2\n", "line 1: the rows have from 2 to 4 ids"},
      {"g.csv", "from,to,length\n-,-,km\nRome,Oslo,2\nOslo,Bern,3\n",
       "line 1: the row below looks like units"},
      {"g.txt", "3 9\n1 2\n2 9\n7 4\n",
       "line 1: \"3 9\" may be a header or an edge: it looks like a size line"},
      {"g.csv", "0,1\n71,32\n12,90\n32,45\n",
       "line 1: \"0,1\" may be a header or an edge: it numbers the columns"},
      {"g.csv", "id,p,q\n1,2,3\n", "line 1: cannot tell which columns"},
      {"g.csv", "a,b\n1,2.0\n2,3.0\n", "line 2: some ids are plain integers"},
      {"g.csv", "a,b\n1,2\n#N/A,3\n", "line 3: the ids are numbers, but one is \"#N/A\""},
      {"g.el", "1 2\n" + padding + "2 NaN\n" + padding + "NA 3\n",
       "line 1002: the ids are numbers"},
      {"g.el", "1 -2\n2 NaN\n", "the ids are numbers, but one is \"NaN\""},
      {"g.csv", "a,b\n1,2\n2,1,003\n" + padding, "line 3: this row is wider than the header"},
      {"g.csv", "a,b,kind\n1,2,x\n1,250,2,x\n", "line 3: this row is wider than the header"},
      {"g.csv", "a,b\n1,001,1,002\n", "line 2: this row is wider than the header"},
      {"g.csv", "a,b,weight\n1,2,1\na,b,1\n2,a,1\n", "a row from \"a\" to \"b\" may be an edge"},
      {"g.el", "1 2 3\n2 3 -1\n", "line 2: the weight \"-1\" is negative"},
      {"g.el", "1 2 3\n2 3 nan\n", "line 2: the weight \"nan\" is not a finite"},
      {"g.el", "1 2 3\n1 3\n", "line 2: the weight is missing"},
      {"g.csv", "1;2;1,250\n", "line 1: the mark in the weight"},
      {"g.csv", "1;2;7\n2;3;12.000\n", "line 2: the mark in the weight"},
      {"g.txt", "# Nodes: 9 Edges: 8\n1 2\n", "8 edges declared at the top, 1 found"},
      {"g.txt", "# Nodes: 4 Edges: 4\n1 2\n1 4\n2 1\n2 3\n3 2\n3 4\n4 1\n",
       "4 edges declared at the top and listed both ways, but 7 rows"},
      {"g.txt", "(0, 0) (1, 0) 2.0\n(0, 0) (0, 1) 2.0\n", "line 1: the ids have unbalanced"},
      {"g.txt", "(7,8)\n(8,9)\n", "line 1: the ids have unbalanced"},
      {"g.txt", "0 1 1 0\n1 0 0 1\n1 0 0 0\n0 1 0 0\n", "line 1: the rows and columns match"},
      {"g.csv", "id,label\n1,Rome\n2,Oslo\n", "line 1: it looks like a table of vertices"},
      {"g.rsa", "A title\n 4 1 1 2\nRSA 3 3 3 0\n(4I4) (3I4)\n", "it looks like a Harwell"},
      {"out.g", "% asym dynamic\n1 2 1 5\n1 2 -1 6\n" + padding, "line 3: this row of a dynamic"},
      {"g.csv", "from,to\nAda,Bo\nBo,\\N\n" + padding, "line 3: column 2 has \"\\N\""},
      {"g.adjlist", "1 2\n2 {}\n3 {}\n", "line 2: an adjacency list holds only ids"},
      {"g.sif", "a pp b\nb pp\n", "line 2: expected a vertex, a relation and the targets"},
      {"g.adj", "AdjacencyGraph\n2\n2\n0\n1\n1\n", "4 numbers declared, 3 found"},
      {"g.adj", "AdjacencyGraph\n3\n2\n0\n2\n1\n1\n0\n", "its offsets are not in rising"},
      {"g.adj", "AdjacencyGraph\n2\n1\n0\n1\n2\n", "line 6: expected a vertex below 2"},
      {"g.tntp", "<NUMBER OF ZONES> 2\nOrigin 1\n", "it has no <NUMBER OF LINKS>"},
      {"g.tntp", "<NUMBER OF LINKS> 2\n1 2 9 4 ;\n", "2 edges declared at the top, 1 found"},
      {"g.mtx", "3 3 1\n1 2\n", "line 1: expected a banner"},
      {"g.mtx", "%%MatrixMarket matrix array real general\n1 1\n5\n",
       "line 1: the matrix is stored as"},
      {"g.mtx", matrix("real general", "%\n3 4 0\n"), "line 3: the matrix is not square"},
      {"g.mtx", matrix("pattern general", "3 3 1\n1 4\n"), "line 3: index 4 is outside"},
      {"g.mtx", matrix("pattern general", "3 3 1\n0 1\n"), "line 3: index 0 is outside"},
      {"g.mtx", matrix("real general", "3 3 1\n1 2"), "line 3: an entry needs 3 numbers"},
      {"g.mtx", matrix("pattern general", "3 3 1\n1 2\n2 3\n"), "1 entries declared, 2 found"},
      {"g.mtx", matrix("pattern general", "3 3 900000000000000\n1 2\n"),
       "900000000000000 entries declared, 1 found"},
      {"g.mtx", matrix("pattern general", "900000000000000 900000000000000 0\n"),
       "the declared size"},
      {"g.mtx", matrix("real skew-symmetric", "3 3 1\n2 1 5\n"),
       "line 3: the matrix is skew-symmetric"},
      {"g.gr", "p sp 2 1\nv 1 5 5\n", "line 2: expected a line that begins with \"a\""},
      {"g.gr", "a 1 2 3\n", "line 1: expected a problem line"},
      {"g.graph", "3 1\n2\n1\n", "3 vertices declared, 2 found"},
      {"g.graph", "2 1\n2\n1\n1\n", "line 4: 2 vertices declared"},
      {"g.graph", "2 3\n2\n1\n", "3 edges declared, 1 found"},
      {"g.graph", "3 1\n2\n\n1\n", "METIS lists each edge at both its ends"},
      {"g.graph", "2 1 1\n2 5\n1 6\n", "METIS lists each edge at both its ends with one weight"},
      {"g.graph", "2 1 1\n2\n1 6\n", "line 2: the neighbour 2 has no weight"},
      {"g.graph", "2 1 7\n2\n1\n", "line 1: \"7\" is no METIS fmt"},
  };
  for (const Refusal& refusal : refusals) {
    const std::string message = message_of(
        [&] { read_text(refusal.name, refusal.bytes, with_weights(Weights::non_negative)); });
    CAPTURE(message, refusal.message);
    CHECK(contains(message, refusal.name + ": " + refusal.message));
  }
}

TEST_CASE("of several bad lines the earliest is named") {
  std::mt19937_64 random(GENERATE(1, 2, 3, 4, 5, 6));
  const int first_bad = 2 + random() % 900;
  std::string text;
  for (int line = 1; line <= 1000; ++line) {
    text += line == first_bad || (line > first_bad && line % 50 == 0) ? "77\r\n"
            : line % 97 == 0                                          ? "\r\n"
                                                                      : "10 20\r\n";
  }
  ReadOptions options;
  options.buffer_bytes = 1 + random() % 2000;
  options.threads = 1 + random() % 4;
  CHECK(contains(message_of([&] { read_text("g.el", text, options); }),
                 fmt::format("line {}:", first_bad)));
}

TEST_CASE("a weight that first appears far down is not dropped") {
  std::string text;
  for (int line = 0; line < 500; ++line) text += line == 300 ? "1 2 0.5\n" : "1 2\n";
  CHECK(contains(message_of([&] { read_text("g.el", text, with_weights()); }),
                 "line 301: this row has a weight"));
}

TEST_CASE("a file that cannot be opened is named, with the rank if only some lack it") {
  const Scratch scratch;
  CHECK(contains(message_of([&] { read_graph(world(), {scratch.path("none")}); }),
                 "none: cannot open it"));
  CHECK(contains(message_of([&] { read_graph(world(), {scratch.path("")}); }), "it is a folder"));
  if (world().size() == 1) return;

  scratch.write("only-here.el", "1 2\n");
  const auto before = std::filesystem::current_path();
  if (world().rank() + 1 < world().size()) std::filesystem::current_path(scratch.path(""));
  const std::string message = message_of([] { read_graph(world(), {"only-here.el"}); });
  std::filesystem::current_path(before);
  CHECK(contains(message, fmt::format("rank {} cannot open it", world().size() - 1)));
}

TEST_CASE("memory is refused by what the ranks of a node need together") {
  const double all = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  const double share = 1.01 * all / world().node().size();
  CHECK(
      message_of([&] { require_memory(world(), share, "this"); }).starts_with("this needs about"));
  CHECK(message_of([&] { require_memory(world(), 1e7, "this"); }).empty());
  CHECK(readable_bytes(1.5 * (1 << 30)) == "1.5 GiB");
}
