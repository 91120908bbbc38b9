#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <cmath>
#include <csignal>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>

#include "brink/comm/detail/even_split.hpp"
#include "brink/io/output_file.hpp"
#include "brink/io/run_files.hpp"
#include "brink/io/table_writer.hpp"
#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace fs = std::filesystem;

TEST_CASE("an output replaces the earlier file only when it is committed") {
  const Scratch scratch;
  const std::string path = scratch.write("out", "earlier");
  {
    OutputFile file(world(), path);
    file.append("abandoned");
    CHECK(scratch.read("out") == "earlier");
  }
  CHECK(scratch.names() == std::vector<std::string>{"out"});

  if (world().is_root()) {
    fs::create_symlink("out", scratch.path("link"));
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
  }
  OutputFile file(world(), scratch.path("link"));
  std::string expected;
  for (int round = 0; round < 2; ++round) {
    file.append(std::string(world().rank() + round, 'a' + world().rank()));
    for (int rank = 0; rank < world().size(); ++rank) expected.append(rank + round, 'a' + rank);
  }
  file.commit();
  CHECK(scratch.read("out") == expected);
  CHECK(fs::is_symlink(scratch.path("link")));
  CHECK(fs::status(path).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
}

TEST_CASE("an input is never an output, under any of its names") {
  const Scratch scratch;
  const std::vector<std::string> inputs{scratch.write("in", "1 2\n")};
  if (world().is_root()) {
    fs::create_symlink("in", scratch.path("soft"));
    fs::create_hard_link(inputs[0], scratch.path("hard"));
  }
  RunFiles files(world());
  files.add(inputs[0], RunFiles::Use::id_list, "the sources");
  files.add(scratch.path("soft"), RunFiles::Use::id_list, "the targets");
  for (const char* name : {"in", "./in", "soft", "hard"}) {
    CHECK(contains(message_of([&] { files.add(scratch.path(name), RunFiles::Use::output, ""); }),
                   "never overwritten"));
  }
  for (const char* name : {"no/folder", ""}) {
    CHECK(contains(message_of([&] { OutputFile(world(), scratch.path(name)).commit(); }),
                   "cannot write it"));
  }
}

TEST_CASE("an output has one writer at a time, who can commit again and again") {
  const Scratch scratch;
  const std::string path = scratch.path("out");
  {
    OutputFile file(world(), path);
    for (const std::string version : {"a long first version", "second"}) {
      CHECK(contains(message_of([&] { OutputFile(world(), path).commit(); }), "another job"));
      file.append(world().is_root() ? version : "");
      file.commit();
      CHECK(scratch.read("out") == version);
    }
  }
  CHECK(scratch.names() == std::vector<std::string>{"out"});
}

TEST_CASE("a replaced file keeps its access list, and a companion gets it") {
  // Linux's form of user::rw-, user:1234:r--, group::---, mask::r--, other::---
  const std::string list = bytes_of<std::uint32_t>(
      {2, 0x60001, ~0U, 0x40002, 1234, 0x00004, ~0U, 0x40010, ~0U, 0x00020, ~0U});
  const char* const attribute = "system.posix_acl_access";
  const Scratch scratch;
  const std::string path = scratch.write("out", "earlier");
  if (world().any(setxattr(path.c_str(), attribute, list.data(), list.size(), 0) != 0)) {
    WARN("this file system has no access lists");
    return;
  }
  OutputFile(world(), path).commit();
  OutputFile(world(), scratch.path("companion"), path).commit();
  for (const char* name : {"out", "companion"}) {
    std::string found(list.size(), 0);
    getxattr(scratch.path(name).c_str(), attribute, found.data(), found.size());
    CHECK(found == list);
    CHECK(fs::status(scratch.path(name)).permissions() == fs::perms{0640});
  }
}

TEST_CASE("a companion that is there already becomes as private as its output") {
  const Scratch scratch;
  const std::string output = scratch.write("out", "");
  const std::string companion = scratch.write("companion", "");
  if (world().is_root()) {
    fs::permissions(output, fs::perms{0600});
    fs::permissions(companion, fs::perms{0644});
  }
  OutputFile(world(), companion, output).commit();
  CHECK(fs::status(companion).permissions() == fs::perms{0600});
}

TEST_CASE("ranks that do not share the folder write through rank 0") {
  const Scratch scratch;
  const fs::path before = fs::current_path();
  if (world().is_root()) fs::current_path(scratch.path(""));
  // More than rank 0 takes at a time.
  const auto part = [](int rank) { return std::string(9'000'001, 'a' + rank); };
  {
    OutputFile file(world(), "out");
    file.append(part(world().rank()));
    file.append("!");
    file.commit();
  }
  fs::current_path(before);
  std::string expected;
  for (int rank = 0; rank < world().size(); ++rank) expected += part(rank);
  CHECK((scratch.read("out") == expected.append(world().size(), '!')));
}

TEST_CASE("signed integers keep every digit") {
  const Scratch scratch;
  SignedIntegers cells;
  if (world().is_root()) cells.values = {INT64_MIN, 9007199254740993, INT64_MAX};
  const Column columns[] = {{"n", cells}};
  TableWriter table(world(), scratch.path("t.csv"));
  table.append(Dictionary::range(world(), 0, 1, false), columns);
  table.commit();
  CHECK(scratch.read("t.csv") ==
        "n\n-9223372036854775808\n9007199254740993\n9223372036854775807\n");
}

TEST_CASE("a write that fails on one rank fails on all and leaves the earlier file") {
  const Scratch scratch;
  const std::string path = scratch.write("out", "earlier");
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  const std::string message = message_of<Error>([&] {
    OutputFile file(world(), path);
    const rlimit tight{static_cast<rlim_t>(world().size()) * 100 - 1, usual.rlim_max};
    setrlimit(RLIMIT_FSIZE, &tight);
    file.append(std::string(100, 'x'));
    file.commit();
  });
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  CHECK(contains(message, "out: cannot write it"));
  CHECK(scratch.read("out") == "earlier");
  CHECK(scratch.names() == std::vector<std::string>{"out"});
}

TEST_CASE("a pipe is written in the order of the ranks, and stays a pipe") {
  const Scratch scratch;
  int reader = -1;
  if (world().is_root()) {
    REQUIRE(mkfifo(scratch.path("pipe").c_str(), 0600) == 0);
    reader = open(scratch.path("pipe").c_str(), O_RDONLY | O_NONBLOCK);
  }
  OutputFile file(world(), scratch.path("pipe"));
  file.append(std::string(1, 'a' + world().rank()));
  file.commit();
  CHECK(fs::is_fifo(scratch.path("pipe")));
  if (!world().is_root()) return;
  std::string bytes(world().size(), 0);
  CHECK(read(reader, bytes.data(), bytes.size()) == world().size());
  for (int rank = 0; rank < world().size(); ++rank) CHECK(bytes[rank] == 'a' + rank);
  close(reader);
}

TEST_CASE("a table keeps the order of the ranks across batches") {
  const Scratch scratch;
  const std::uint64_t rows = 150'000;
  const Dictionary ids = Dictionary::range(world(), 10, rows, false);
  Vertices vertices;
  Integers squares;
  // The last rank has most of the rows.
  const detail::EvenSplit split(100, world().size());
  const std::uint64_t end = world().rank() + 1 == world().size() ? rows : split.end(world().rank());
  for (std::uint64_t row = split.begin(world().rank()); row < end; ++row) {
    vertices.values.push_back(row);
    squares.values.push_back(row * row);
  }
  const Column columns[] = {{"vertex", vertices}, {"square", squares}};
  TableWriter table(world(), scratch.path("t.unknown"));
  table.append(ids, columns);
  table.append(ids, columns);
  table.commit();
  std::string body;
  for (std::uint64_t row = 0; row < rows; ++row)
    body += fmt::format("{},{}\n", row + 10, row * row);
  CHECK((scratch.read("t.unknown") == "vertex,square\n" + body + body));
}

TEST_CASE("names stay text in CSV and TSV, and are exact in JSON Lines") {
  const Scratch scratch;
  const Dictionary ids = read_text("g.csv", "from,to\n=1+1,-5\n\"a,\"\"b\"\"\n\",@x\n").ids;
  const auto written = [&](const std::string& name) {
    const auto on_root = []<class Cells>(const Cells& cells) {
      return world().is_root() ? cells : Cells{};
    };
    const Column columns[] = {{"id", on_root(Vertices{{0, 1, 2, 3, no_vertex_number}})},
                              {"n", on_root(Integers{{0, 1, ~std::uint64_t{0}, 1ULL << 63, 4}})},
                              {"x", on_root(Reals{{0.1, 5e9, INFINITY, NAN, -1e-30}})}};
    TableWriter table(world(), scratch.path(name));
    table.append(ids, columns);
    table.commit();
    return scratch.read(name);
  };
  CHECK(written("t.csv") ==
        "id,n,x\n-5,0,0.1\n'=1+1,1,5000000000\n'@x,,\n\"a,\"\"b\"\"\n\",9223372036854775808,\n,4,-"
        "1e-30\n");
  CHECK(written("t.tsv").starts_with("id\tn\tx\n-5\t0\t0.1\n'=1+1\t1\t"));

  std::istringstream lines(written("t.jsonl"));
  std::vector<nlohmann::json> rows;
  for (std::string line; std::getline(lines, line);) rows.push_back(nlohmann::json::parse(line));
  REQUIRE(rows.size() == 5);
  CHECK(rows[0].dump() == R"({"id":"-5","n":0,"x":0.1})");
  CHECK(rows[1]["id"].get<std::string>() == "=1+1");
  CHECK(rows[2].dump() == R"({"id":"@x","n":null,"x":null})");
  CHECK(rows[3]["id"].get<std::string>() == "a,\"b\"\n");
  CHECK(rows[4]["id"].is_null());
}
