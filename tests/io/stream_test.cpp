#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <unistd.h>

#include <filesystem>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

using Members = std::vector<std::pair<std::string, std::string>>;

std::string pack(const char* format, const std::string& filter, const Members& members) {
  std::string bytes(1 << 20, 0);
  std::size_t used = 0;
  archive* out = archive_write_new();
  REQUIRE(archive_write_set_format_by_name(out, format) == ARCHIVE_OK);
  if (!filter.empty()) REQUIRE(archive_write_add_filter_by_name(out, filter.c_str()) == ARCHIVE_OK);
  archive_write_set_bytes_in_last_block(out, 1);
  archive_write_open_memory(out, bytes.data(), bytes.size(), &used);
  for (const auto& [name, content] : members) {
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_entry_set_size(entry, content.size());
    archive_write_header(out, entry);
    archive_write_data(out, content.data(), content.size());
    archive_entry_free(entry);
  }
  archive_write_free(out);
  return bytes.substr(0, used);
}

std::string compress(const std::string& filter, const std::string& text) {
  return pack("raw", filter, {{"data", text}});
}

std::string list_of(const Arcs& arcs) {
  std::string text;
  for (const auto& [source, target, weight] : arcs)
    text += fmt::format("{},{},{}\r\n", source, target, weight);
  return text;
}

}  // namespace

TEST_CASE("compressed files read as plain ones do, and damaged ones are refused") {
  const std::string filter = GENERATE("gzip", "bzip2", "xz", "zstd");
  std::mt19937_64 random(filter.size());
  const Arcs arcs = random_arcs(random, ids_from_one(900), 2000);
  ReadOptions options = with_weights();
  options.buffer_bytes = 100 + random() % 1000;
  options.threads = GENERATE(1, 3);
  std::string bytes = compress(filter, list_of(arcs));
  CHECK(edges_of(read_text("g", bytes, options)) == sorted(arcs));
  CHECK(read_text("g", bytes + bytes).reading.edges == 4000);
  CHECK(contains(
      message_of([&] { read_text("g", compress(filter, list_of(arcs) + "5\n"), options); }),
      "line 2001:"));
  for (const std::size_t size : {bytes.size() / 2, bytes.size() - 2}) {
    CHECK(contains(message_of([&] { read_text("g", bytes.substr(0, size)); }), "ends early"));
  }
  if (filter == "zstd") return;  // libarchive writes it without a checksum.
  bytes[filter == "gzip" ? bytes.size() - 6 : bytes.size() / 2] ^= 1;
  CHECK(contains(message_of([&] { read_text("g", bytes); }), "corrupt"));
}

TEST_CASE("quoted line breaks and METIS lines survive being scattered") {
  ReadOptions options;
  options.buffer_bytes = GENERATE(1, 5, 11);
  options.threads = GENERATE(1, 2);
  const std::string csv = "from,to\r\n\"a\r\n1,2\",b\r\nb,\"\"\"\n\"\r\n";
  CHECK(edges_of(read_text("g.csv.gz", compress("gzip", csv), options)) ==
        Arcs{{"a\r\n1,2", "b", 1}, {"b", "\"\n", 1}});
  const std::string metis = "5 2\r\n\r\n4\r\n% 1\r\n5\r\n2\r\n3\r\n";
  CHECK(edges_of(read_text("g.graph.xz", compress("xz", metis), options)) ==
        Arcs{{"2", "4", 1}, {"3", "5", 1}});
}

TEST_CASE("the graph is picked out of an archive") {
  const std::string banner = "%%MatrixMarket matrix coordinate pattern general\n";
  const Arcs expected{{"1", "2", 1}};
  const Members suite_sparse{{"m/m_b.mtx", banner + "2 1 0\n"},
                             {"m/m.mtx", banner + "2 2 1\n1 2\n"},
                             {"m/m_nodename.txt", "a b\n"}};
  CHECK(edges_of(read_text("m.tar.gz", pack("ustar", "gzip", suite_sparse))) == expected);
  const Members konect{{"k/README.k", "Some words"},
                       {"k/meta.k", "name: k"},
                       {"k/out.k_k", "% sym unweighted\n1 2\n"}};
  CHECK(edges_of(read_text("k.tar.bz2", pack("gnutar", "bzip2", konect))) == expected);
  const Members single{{"d/g.graph", "2 1\n2\n1\n"}, {"d/README.txt", "Some words"}};
  CHECK(edges_of(read_text("d.tar", pack("pax", "", single))) == expected);
  CHECK(edges_of(read_text("d.zip", pack("zip", "", single))) == expected);

  // The flag for UTF-8 names, which libarchive sets only in a UTF-8 locale.
  std::string accented = pack("zip", "", {{"Zo\xC3\xAB.graph", "2 1\n2\n1\n"}});
  accented[7] |= 8;
  CHECK(edges_of(read_text("d.zip", accented)) == expected);

  const Members two{{"a.el", "1 2\n"}, {"b.el", "3 4\n"}};
  CHECK(contains(message_of([&] { read_text("d.tar", pack("ustar", "", two)); }), "holds 2 files"));
  CHECK(contains(
      message_of([&] { read_text("m.tar", pack("ustar", "", suite_sparse).substr(0, 1560)); }),
      "ends early"));
}

TEST_CASE("shards make one graph") {
  const Scratch scratch;
  const std::vector<std::string> paths{scratch.write("0.csv", "to,from,weight\n2,1,4\n"),
                                       scratch.write("1.csv", ""),
                                       scratch.write("2.csv.gz", compress("gzip", "x,2,5\n")),
                                       scratch.write("3.csv", "from,weight,to\nx,6,1\n")};
  CHECK(edges_of(read_graph(world(), paths, with_weights())) ==
        Arcs{{"1", "2", 4}, {"2", "x", 5}, {"x", "1", 6}});

  const std::string other = scratch.write("4.gr", "p tw 2 1\n1 2\n");
  CHECK(contains(message_of([&] { read_graph(world(), {paths[0], other}); }), "4.gr: it differs"));
}

TEST_CASE("a folder is its shards, without the markers of the job that wrote it") {
  const Scratch scratch;
  const auto make_folder = [&](const char* name) {
    if (world().is_root()) std::filesystem::create_directories(scratch.path(name));
    world().barrier();
  };
  const auto read = [&] { return read_graph(world(), {scratch.path("out")}); };
  make_folder("out/day=2");
  scratch.write("out/part-00000-af3.csv", "src,dst\n1,2\n");
  scratch.write("out/part-00001-af3.csv", "");
  scratch.write("out/day=2/part-00000-9bc.csv.gz", compress("gzip", "src,dst\n2,3\n"));
  scratch.write("out/.part-00000-af3.csv.crc", "crc");
  make_folder("out/_temporary");
  scratch.write("out/_temporary/part-00002-af3.csv", "src,dst\n8,9\n");
  CHECK(contains(message_of(read), "has not finished"));
  scratch.write("out/_SUCCESS", "");
  CHECK(edges_of(read()) == Arcs{{"1", "2", 1}, {"2", "3", 1}});
  CHECK(input_files({scratch.path("out")}).size() == 3);
  scratch.write("out/other.csv", "5,6\n");
  CHECK(contains(message_of(read), "not named as shards"));
}

TEST_CASE("a table of vertices is no shard") {
  const Scratch scratch;
  const std::string edges = scratch.write("edges.csv", "from,to\nAda,Bo\nBo,Cy\n");
  const std::string table = GENERATE("who,born\nAda,1815\nBo,1900\n", "Ada,1815\nBo,1900\n",
                                     "name,town\nAda,Rome\nBo,Oslo\n", "Ada\nBo\n");
  CAPTURE(table);
  const std::string vertices = scratch.write("people.csv", table);
  CHECK(contains(message_of([&] { read_graph(world(), {edges, vertices}); }), "with --vertices"));
  const std::string ages = scratch.write("ages.csv", "uid,age\n1,30\n2,41\n");
  CHECK(contains(message_of([&] { read_graph(world(), {ages, edges}); }), "with --vertices"));
}

TEST_CASE("every rank ends up with a share of a large stream") {
  const std::size_t count = (world().size() + 1) * world().size() * detail::max_block_edges / 2;
  std::string text;
  for (std::size_t i = 0; i < count; ++i) text += i % 2 == 0 ? "1 2 3\n" : "2 5 4\n";
  const GraphInput graph = read_text("g.gz", compress("gzip", text), with_weights());
  std::uint64_t right = 0;
  for (const detail::EdgeBlock& block : graph.edges) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      const bool is_first = block.source(i) == 0 && block.target(i) == 1 && block.weights[i] == 3;
      right += is_first || (block.source(i) == 1 && block.target(i) == 4 && block.weights[i] == 4);
    }
  }
  CHECK(world().sum(right) == count);
  CHECK(world().min(right) > 0);
}

TEST_CASE("standard input may be a pipe") {
  const std::string bytes =
      GENERATE(as<std::string>(), "1 2\n2 3\n", compress("zstd", "1 2\n2 3\n"));
  const int saved = dup(STDIN_FILENO);
  int ends[2];
  REQUIRE(pipe(ends) == 0);
  if (world().is_root()) REQUIRE(write(ends[1], bytes.data(), bytes.size()) == std::ssize(bytes));
  close(ends[1]);
  dup2(ends[0], STDIN_FILENO);
  const GraphInput graph = read_graph(world(), {"-"});
  dup2(saved, STDIN_FILENO);
  close(saved);
  close(ends[0]);
  CHECK(edges_of(graph) == Arcs{{"1", "2", 1}, {"2", "3", 1}});
  CHECK(graph.reading.name == "standard input");
}
