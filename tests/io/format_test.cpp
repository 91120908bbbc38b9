// The formats that declare their size, each written here from a random graph.

#include <map>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// From one byte, so that every boundary occurs, to enough for the parser's tight loops.
ReadOptions buffered(std::mt19937_64& random, Weights weights) {
  ReadOptions options = with_weights(weights);
  options.buffer_bytes = 1 + random() % (random() % 2 == 0 ? 30 : 3000);
  options.threads = 1 + random() % 3;
  return options;
}

const char* line_end(std::mt19937_64& random) {
  return std::array{"\n", "\r\n", "\r"}[random() % 3];
}

Arcs both_ways(Arcs arcs, double sign = 1) {
  for (const auto& [source, target, weight] : Arcs(arcs)) {
    if (source != target) arcs.emplace_back(target, source, sign * weight);
  }
  return sorted(arcs);
}

}  // namespace

TEST_CASE("Matrix Market is read in every field and symmetry") {
  const std::string field = GENERATE("pattern", "integer", "real", "complex");
  const std::string symmetry = GENERATE("general", "symmetric", "skew-symmetric", "hermitian");
  std::mt19937_64 random(field.size() * 100 + symmetry.size() + symmetry[0]);
  const Arcs arcs = random_arcs(random, ids_from_one(150), 500, field == "integer" ? 1 : 4);
  const char* end = line_end(random);
  std::string text = fmt::format(
      "%%MatrixMarket matrix coordinate {0} {1}{2}% words{2}{2}160 160 500", field, symmetry, end);
  for (const auto& [source, target, weight] : arcs) {
    text += fmt::format("{}{}{} {}", end, random() % 50 == 0 ? "  " : "", source, target);
    if (field != "pattern") text += fmt::format(" {}{}", weight, field == "complex" ? " -1e3" : "");
  }
  const bool has_weights = field == "integer" || field == "real";

  const GraphInput graph = read_text("no-suffix", text, buffered(random, Weights::keep));
  CHECK(edges_of(graph) == (has_weights ? sorted(arcs) : without_weights(arcs)));
  CHECK(graph.reading.directed == (symmetry == "general"));
  CHECK(graph.reading.edges == 500);
  CHECK(graph.ids.size() == 160);
  CHECK_FALSE(graph.ids.has_gaps());
  CHECK(edges_of(read_text("g.mtx", text, buffered(random, Weights::ignore))) ==
        without_weights(arcs));

  ReadOptions options = with_weights();
  options.directed = true;
  const Arcs all =
      symmetry == "general" ? sorted(arcs) : both_ways(arcs, symmetry == "skew-symmetric" ? -1 : 1);
  CHECK(edges_of(read_text("g.mtx", text, options)) == (has_weights ? all : without_weights(all)));
}

TEST_CASE("METIS is read with every fmt, each edge once") {
  const std::string flags = GENERATE("", "0", "1", "10", "011", "100", "101", "110 3", "111 2");
  const int code = flags.empty() ? 0 : std::stoi(flags);
  std::mt19937_64 random(code + flags.size());
  Arcs arcs = random_arcs(random, ids_from_one(90), 120, 1);
  std::erase_if(arcs, [](const Arc& arc) { return std::get<0>(arc) == std::get<1>(arc); });
  std::map<std::string, std::string> rows;
  for (const auto& [source, target, weight] : both_ways(arcs)) {
    rows[source] += code % 10 == 1 ? fmt::format(" {} {}", target, weight) : " " + target;
  }
  const char* end = line_end(random);
  std::string text = fmt::format("% words{0}100 {1} {2}{0}", end, arcs.size(), flags);
  const int vertex_fields = code / 100 + (flags.size() == 5 ? flags[4] - '0' : code / 10 % 10);
  for (const std::string& vertex : ids_from_one(100)) {
    if (random() % 10 == 0) text += fmt::format("% 1 2 3{}", end);
    for (int i = 0; i < vertex_fields; ++i) text += "7 ";
    text += rows[vertex] + end;
  }
  const GraphInput graph = read_text("g.graph", text, buffered(random, Weights::non_negative));
  CHECK(unordered(edges_of(graph)) == unordered(code % 10 == 1 ? arcs : without_weights(arcs)));
  CHECK(graph.reading.edges == arcs.size());
  CHECK_FALSE(graph.reading.directed);
  CHECK(graph.ids.size() == 100);
}

TEST_CASE("the problem line tells DIMACS from PACE") {
  const std::string problem = GENERATE("sp", "edge", "col", "tw");
  const bool has_weights = problem == "sp" || problem == "col";
  std::mt19937_64 random(GENERATE(1, 2, 3));
  const Arcs arcs = random_arcs(random, ids_from_one(200), 400, 1);
  const char* end = line_end(random);
  std::string text = fmt::format("c words{0}p {1} 200 400{0}", end, problem);
  for (const auto& [source, target, weight] : arcs) {
    if (random() % 100 == 0) text += fmt::format("c 1 2{}", end);
    if (problem == "col" && random() % 50 == 0) text += fmt::format("n 1 7{}", end);
    text += problem == "sp" ? "a " : problem == "tw" ? "" : "e ";
    text += has_weights ? fmt::format("{} {} {}{}", source, target, weight, end)
                        : fmt::format("{} {}{}", source, target, end);
  }
  const GraphInput graph = read_text("g.txt", text, buffered(random, Weights::keep));
  CHECK(edges_of(graph) == (has_weights ? sorted(arcs) : without_weights(arcs)));
  CHECK(graph.reading.directed == (problem == "sp"));

  ReadOptions options = buffered(random, Weights::ignore);
  options.directed = true;
  CHECK(edges_of(read_text("g.gr", text, options)) ==
        without_weights(problem == "sp" ? arcs : both_ways(arcs)));
}

TEST_CASE("GAP's serialized graphs are read") {
  const bool directed = GENERATE(false, true);
  const bool weighted = GENERATE(false, true);
  std::mt19937_64 random(5);
  const Arcs arcs = random_arcs(random, ids_from_one(30), 80, 1);
  std::vector<std::int64_t> offsets{0};
  std::vector<std::int32_t> items;
  for (int vertex = 0; vertex < 40; ++vertex) {
    for (const auto& [source, target, weight] : directed ? arcs : both_ways(arcs)) {
      if (std::stoi(source) != vertex) continue;
      items.push_back(std::stoi(target));
      if (weighted) items.push_back(static_cast<int>(weight));
    }
    offsets.push_back(items.size() / (weighted ? 2 : 1));
  }
  const std::string rows = bytes_of(offsets) + bytes_of(items);
  std::string bytes =
      static_cast<char>(directed) + bytes_of<std::int64_t>({offsets.back(), 40}) + rows;
  if (directed) bytes += rows;  // In place of the transpose, which is not read.

  const std::string name = weighted ? "g.wsg" : "g.sg";
  const GraphInput graph = read_text(name, bytes, with_weights());
  const Arcs expected = weighted ? sorted(arcs) : without_weights(arcs);
  CHECK(
      (directed ? edges_of(graph) == expected : unordered(edges_of(graph)) == unordered(expected)));
  CHECK(graph.reading.directed == directed);
  CHECK(graph.ids.size() == 40);

  CHECK(contains(message_of([&] { read_text(name, bytes.substr(0, 400)); }), "truncated"));
  bytes[17 + 8 * 41] = 40;
  CHECK(contains(message_of([&] { read_text(name, bytes); }), "neighbour 40"));
  bytes[17 + 8 * 20 + 3] = 1;
  CHECK(contains(message_of([&] { read_text(name, bytes); }), "offsets are corrupt"));
}

TEST_CASE("threads share a GAP graph whose rows cross the parts that they read") {
  constexpr std::int64_t vertices = 7;
  constexpr std::int64_t row_length = 100'000;
  std::vector<std::int64_t> offsets{0};
  std::vector<std::int32_t> targets;
  for (std::int64_t vertex = 0; vertex < vertices; ++vertex) {
    if (vertex != 3) targets.insert(targets.end(), row_length, (vertex + 1) % vertices);
    offsets.push_back(std::ssize(targets));
  }
  const std::string rows = bytes_of(offsets) + bytes_of(targets);
  ReadOptions options;
  options.threads = 3;
  const GraphInput graph = read_text(
      "g.sg", '\1' + bytes_of<std::int64_t>({offsets.back(), vertices}) + rows + rows, options);
  std::vector<std::uint64_t> right(vertices);
  for (const detail::EdgeBlock& block : graph.edges) {
    for (std::size_t i = 0; i < block.size(); ++i) {
      right[block.source(i)] += block.target(i) == (block.source(i) + 1) % vertices;
    }
  }
  world().reduce(right, Reduction::sum);
  std::vector<std::uint64_t> expected(vertices, row_length);
  expected[3] = 0;
  CHECK(right == expected);
  CHECK(std::cmp_equal(graph.reading.edges, targets.size()));
}
