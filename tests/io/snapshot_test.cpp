#define XXH_INLINE_ALL
#include <fcntl.h>
#include <unistd.h>
#include <xxhash.h>

#include <cstring>

#include "brink/io/write_graph.hpp"
#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Rows of one arc each, in blocks of seven.
std::vector<detail::RowBlock> rows_of(const std::vector<detail::EdgeBlock>& blocks, bool forward,
                                      bool backward) {
  std::vector<detail::RowBlock> rows;
  const auto add = [&](const detail::EdgeBlock& block, std::size_t end) {
    if (rows.empty() || rows.back().lengths.size() == 7) rows.emplace_back();
    rows.back().vertices.push_back(block.ends[end]);
    rows.back().lengths.push_back(1);
    rows.back().neighbours.push_back(block.ends[end ^ 1]);
    if (!block.weights.empty()) rows.back().weights.push_back(block.weights[end / 2]);
  };
  for (const detail::EdgeBlock& block : blocks) {
    for (std::size_t edge = 0; edge < block.size(); ++edge) {
      if (forward) add(block, 2 * edge);
      if (backward && !(forward && block.source(edge) == block.target(edge)))
        add(block, 2 * edge + 1);
    }
  }
  return rows;
}

/// Has the first `writers` ranks write the snapshot "g.brink". Returns this rank's rows.
detail::PreparedRows save(const Scratch& scratch, const Arcs& arcs, bool directed, int writers) {
  std::string text;
  for (const auto& [source, target, weight] : arcs)
    text += fmt::format("{} {} {}\n", source, target, weight);
  const std::string list = scratch.write("g.el", text);
  const Comm comm = world().split(world().rank() < writers ? 0 : 1);
  detail::PreparedRows rows;
  if (world().rank() < writers) {
    ReadOptions options = with_weights();
    options.directed = directed;
    GraphInput graph = read_graph(comm, {list}, options);
    rows.out = rows_of(graph.edges, true, !directed);
    if (directed) rows.in = rows_of(graph.edges, false, true);
    graph.prepared = rows;
    write_graph(comm, graph, GraphFormat::snapshot, OutputFile(comm, scratch.path("g.brink")));
  }
  world().barrier();
  return rows;
}

std::vector<std::vector<std::uint32_t>> neighbours_of(const std::vector<detail::RowBlock>& blocks) {
  std::vector<std::vector<std::uint32_t>> lists;
  lists.reserve(blocks.size());
  for (const detail::RowBlock& block : blocks) lists.push_back(block.neighbours.low);
  return lists;
}

}  // namespace

TEST_CASE("a snapshot loads at any rank count") {
  const std::string prefix = GENERATE("", "9000000000", "-", "name");
  const bool directed = GENERATE(false, true);
  const int writers = GENERATE(1, std::max(world().size() - 1, 1), world().size());
  std::vector<std::string> ids = ids_from_one(40);
  for (std::string& id : ids) id.insert(0, prefix);
  std::mt19937_64 random(prefix.size());
  const Arcs arcs = random_arcs(random, ids, 90);
  const Scratch scratch;
  const detail::PreparedRows written = save(scratch, arcs, directed, writers);
  const std::string path = scratch.path("g.brink");

  ReadOptions threaded = with_weights();
  threaded.threads = directed ? 3 : 1;
  const GraphInput graph = read_graph(world(), {path}, threaded);
  REQUIRE(graph.prepared);
  CHECK(graph.reading.directed == directed);
  CHECK(graph.reading.edges == 90);
  CHECK(
      (directed ? edges_of(graph) == sorted(arcs) : unordered(edges_of(graph)) == unordered(arcs)));
  CHECK(graph.ids.ids(graph.ids.numbers(std::vector{std::get<0>(arcs[0])}))[0] ==
        std::get<0>(arcs[0]));
  if (writers == world().size()) {
    const detail::PreparedRows rows = graph.prepared.value_or(detail::PreparedRows{});
    CHECK(neighbours_of(rows.out) == neighbours_of(written.out));
    CHECK(neighbours_of(rows.in) == neighbours_of(written.in));
  }

  ReadOptions options;
  options.directed = false;
  const GraphInput plain = read_graph(world(), {path}, options);
  CHECK(plain.prepared.has_value() == !directed);
  CHECK(unordered(edges_of(plain)) == unordered(without_weights(arcs)));
}

TEST_CASE("any changed byte and any cut of a snapshot is refused") {
  const Scratch scratch;
  save(scratch, {{"a", "b", 1}, {"b", "c", 2}}, true, world().size());
  const std::string bytes = scratch.read("g.brink");
  const auto refusal = [&](const std::string& damaged) {
    return message_of(
        [&] { read_graph(world(), {scratch.write("bad.brink", damaged)}, with_weights()); });
  };
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    CAPTURE(at);
    std::string damaged = bytes;
    damaged[at] ^= 0x10;
    CHECK(contains(refusal(damaged), at < 8 ? "does not begin" : at < 12 ? "version" : "corrupt"));
    if (at >= 8) CHECK(contains(refusal(bytes.substr(0, at)), "truncated"));
  }
  CHECK(contains(refusal(bytes + "x"), "corrupt"));
}

TEST_CASE("a snapshot with right checksums still cannot name a vertex that it lacks") {
  const Scratch scratch;
  save(scratch, {{"0", "1", 1}}, false, 1);
  std::string bytes = scratch.read("g.brink");
  // The only section ends the file: six words and their checksum, two weights and theirs.
  const std::size_t part = bytes.size() - 24 - 32;
  bytes[part + 20] = 2;
  const std::uint64_t checksum = XXH3_64bits_withSeed(&bytes[part], 24, part);
  std::memcpy(&bytes[part + 24], &checksum, 8);
  CHECK(contains(message_of([&] { read_text("g.brink", bytes); }), "out of range"));
}

TEST_CASE("a snapshot's negative weight is refused only where that matters") {
  const Scratch scratch;
  save(scratch, {{"0", "1", -2}}, true, 1);
  const auto refusal = [&](Weights weights) {
    return message_of(
        [&] { read_graph(world(), {scratch.path("g.brink")}, with_weights(weights)); });
  };
  CHECK(contains(refusal(Weights::non_negative), "-2 is negative"));
  CHECK(refusal(Weights::keep).empty());
}

TEST_CASE("the stored file of version 1 still loads, also as a stream") {
  const std::string path = BRINK_SOURCE_DIR "/tests/io/version1.brink";
  const int descriptor = open(path.c_str(), O_RDONLY);
  const Arcs expected{{"Ada", "Bo", 1.5}, {"Bo", "Zoë", 2}, {"Zoë", "007", 0}, {"Zoë", "Ada", 4}};
  for (const std::string& name : {path, fmt::format("/dev/fd/{}", descriptor)}) {
    const GraphInput graph = read_graph(world(), {name}, with_weights());
    CHECK(edges_of(graph) == expected);
    CHECK(graph.reading.directed);
  }
  close(descriptor);
}
