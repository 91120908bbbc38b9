// Lists that only look like edge lists, each written here from a random graph.

#include <fmt/ranges.h>

#include <map>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

ReadOptions split_finely(std::mt19937_64& random) {
  ReadOptions options = with_weights();
  options.buffer_bytes = 1 + random() % 300;
  options.threads = 1 + random() % 3;
  return options;
}

/// Every id has an entry, also one with no arc.
std::map<std::string, std::vector<std::string>> neighbours_of(const Arcs& arcs,
                                                              const std::vector<std::string>& ids) {
  std::map<std::string, std::vector<std::string>> neighbours;
  for (const std::string& id : ids) neighbours[id];
  for (const auto& [source, target, weight] : arcs) neighbours[source].push_back(target);
  return neighbours;
}

}  // namespace

TEST_CASE("an adjacency list keeps its arcs and its lone vertices") {
  const auto [after_vertex, between] = GENERATE(table<std::string, std::string>(
      {{" ", " "}, {",", ","}, {"\t", "\t"}, {"\t", ","}, {": ", " "}}));
  const std::string id_form = GENERATE("{}", "{}000", "v{}");
  std::mt19937_64 random(id_form.size());
  std::vector<std::string> ids = ids_from_one(80);
  for (std::string& id : ids) id = fmt::format(fmt::runtime(id_form), id);
  const Arcs arcs = random_arcs(random, ids, 90);
  std::string text = "# Written by a program, on some day\n";
  for (const auto& [vertex, neighbours] : neighbours_of(arcs, ids)) {
    text += fmt::format("{}{}{}\n", vertex, after_vertex, fmt::join(neighbours, between));
  }
  CAPTURE(text);
  const GraphInput graph = read_text("g.adjlist", text, split_finely(random));
  CHECK(edges_of(graph) == without_weights(arcs));
  CHECK(graph.ids.size() == 80);
  CHECK_FALSE(graph.ids.has_gaps());
}

TEST_CASE("SIF has the relation between a vertex and its targets") {
  const std::string separator = GENERATE(" ", "\t");
  std::mt19937_64 random(separator[0]);
  std::vector<std::string> ids = ids_from_one(50);
  for (std::string& id : ids) id.insert(0, separator == "\t" ? "gene " : "gene");
  const Arcs arcs = random_arcs(random, ids, 60);
  std::string text;
  for (auto [vertex, targets] : neighbours_of(arcs, ids)) {
    if (!targets.empty()) targets.insert(targets.begin(), "pp");
    targets.insert(targets.begin(), vertex);
    text += fmt::format("{}\r\n", fmt::join(targets, separator));
  }
  const GraphInput graph = read_text("g.sif", text, split_finely(random));
  CHECK(edges_of(graph) == without_weights(arcs));
  CHECK(graph.ids.size() == 50);
}

TEST_CASE("Ligra's arrays give each arc its source, target and weight") {
  const bool weighted = GENERATE(false, true);
  const int count = GENERATE(0, 2, 150);
  std::mt19937_64 random(count);
  const Arcs arcs = random_arcs(random, ids_from_one(40), count, 1);
  std::string offsets;
  std::string targets;
  std::string weights;
  for (int vertex = 0, offset = 0; vertex < 45; ++vertex) {
    offsets += fmt::format("{}\n", offset);
    for (const auto& [source, target, weight] : arcs) {
      if (std::stoi(source) != vertex) continue;
      targets += target + (++offset % 7 == 0 ? " " : "\n");
      if (weighted) weights += fmt::format("{}\n", weight);
    }
  }
  const std::string text =
      fmt::format("{}AdjacencyGraph\n45\n{}\n{}{}{}", weighted ? "Weighted" : "", count, offsets,
                  targets, weights);
  const GraphInput graph = read_text("g", text, split_finely(random));
  CHECK(edges_of(graph) == (weighted ? sorted(arcs) : without_weights(arcs)));
  CHECK(graph.ids.size() == 45);
  CHECK(edges_of(read_text("g", text)) == without_weights(arcs));
}

TEST_CASE("TNTP has the length for a weight, unless another column is chosen") {
  std::mt19937_64 random(3);
  const Arcs arcs = random_arcs(random, ids_from_one(30), 70);
  std::string text = "<NUMBER OF NODES> 33\t\n<NUMBER OF LINKS> 70\n<END OF METADATA>\n\n";
  text += GENERATE("~ \tInit node \tTerm node \tCapacity \tLength (ft)\tFree Flow Time \t;\n", "");
  for (const auto& [source, target, weight] : arcs) {
    text += fmt::format("\t{}\t{}\t900\t{}\t1\t;\n", source, target, weight);
  }
  ReadOptions options = split_finely(random);
  const GraphInput graph = read_text("net.txt", text, options);
  CHECK(edges_of(graph) == sorted(arcs));
  CHECK(graph.ids.size() == 33);
  options.weight_column = std::to_string(5);
  CHECK(edges_of(read_text("net.txt", text, options)) == without_weights(arcs));
}

TEST_CASE("reversing turns every arc around, and leaves an undirected graph") {
  ReadOptions options = with_weights();
  options.reverse = true;
  CHECK(edges_of(read_text("g", "1 2 5\n2 9000000000 6\n", options)) ==
        Arcs{{"2", "1", 5}, {"9000000000", "2", 6}});
  CHECK(edges_of(read_text("g", "p sp 3 1\na 1 3 4\n", options)) == Arcs{{"3", "1", 4}});
  CHECK_FALSE(read_text("g", "p tw 3 1\n1 3\n", options).reading.directed);
}
