#include "brink/io/write_graph.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

#include "io/support.hpp"

using namespace brink;
using namespace brink::test;

namespace {

GraphInput graph_of(const Arcs& arcs, bool directed, bool weighted) {
  std::string text = "first,second,weight\n";
  for (const auto& [source, target, weight] : arcs) {
    text += fmt::format("{},{},{}\n", in_quotes(source), in_quotes(target), weight);
  }
  ReadOptions options = with_weights(weighted ? Weights::keep : Weights::ignore);
  options.directed = directed;
  return read_text("g.csv", text, options);
}

std::string save(const GraphInput& graph, const std::string& path, const std::string& format = {}) {
  return write_graph(world(), graph, output_format(path, format), OutputFile(world(), path))
      .renumbering;
}

/// Each pair once with its least weight, which is all that a graph is.
Arcs simplified(Arcs arcs, bool directed) {
  arcs = directed ? sorted(arcs) : unordered(arcs);
  const auto same_ends = [](const Arc& a, const Arc& b) {
    return std::get<0>(a) == std::get<0>(b) && std::get<1>(a) == std::get<1>(b);
  };
  arcs.erase(std::unique(arcs.begin(), arcs.end(), same_ends), arcs.end());
  return arcs;
}

}  // namespace

TEST_CASE("what is written reads back as the same graph") {
  const std::string format = GENERATE("edgelist", "csv", "tsv", "mtx", "dimacs", "metis", "pace");
  const int id_kind = GENERATE(0, 1, 2);
  const bool directed = GENERATE(false, true);
  const bool weighted = GENERATE(false, true);
  if ((directed && format == "metis") || ((directed || weighted) && format == "pace")) return;
  CAPTURE(format, id_kind, directed, weighted);
  const bool keeps_ids = format == "edgelist" || format == "csv" || format == "tsv";
  std::vector<std::string> ids = ids_from_one(12);
  if (id_kind == 1) ids = {"0", "3", "4", "9", "20", "21"};
  if (id_kind == 2) ids = {"source", "target", "from", "to", "007", "7", "é"};
  if (id_kind == 2 && keeps_ids)
    ids.insert(ids.end(),
               {"=x", "'=x", "'s", "a b", "#c", "\"d\"", "e,f;g", "h\ti", "{j", " k", "NA"});
  std::mt19937_64 random(id_kind);
  Arcs arcs = random_arcs(random, ids, 200, format == "metis" || format == "dimacs" ? 1 : 7);
  if (format == "metis")
    std::erase_if(arcs, [](const Arc& arc) { return std::get<0>(arc) == std::get<1>(arc); });

  const Scratch scratch;
  const std::string path = scratch.path(format == "metis" ? "g.graph" : "g");
  const std::string remark = save(graph_of(arcs, directed, weighted), path, format);
  const GraphInput back = read_graph(world(), {path}, with_weights());
  CHECK(back.reading.directed == directed);
  CHECK(back.reading.weighted == weighted);

  Arcs found = edges_of(back);
  CHECK(remark.empty() == (keeps_ids || id_kind == 0));
  if (!remark.empty()) {
    CHECK(back.ids.size() == ids.size());
    std::map<std::string, std::string> old_id;
    ReadOptions options;
    options.header = true;
    options.source_column = "vertex";
    for (const auto& [vertex, id, unused] :
         edges_of(read_graph(world(), {path + ".ids.csv"}, options)))
      old_id[vertex] = id;
    for (auto& [source, target, weight] : found) {
      source = old_id.at(source);
      target = old_id.at(target);
    }
  }
  CHECK(simplified(found, directed) ==
        simplified(weighted ? arcs : without_weights(arcs), directed));
}

TEST_CASE("a table of ids from an earlier conversion is pointed out") {
  const Scratch scratch;
  const std::string path = scratch.path("g.mtx");
  CHECK(contains(save(read_text("g.el", "5 900\n"), path), "their ids are in"));
  CHECK(contains(save(read_text("g.el", "1 2\n"), path), "g.mtx.ids.csv is older"));
}

TEST_CASE("a table of ids is as private as its graph") {
  const Scratch scratch;
  const std::string path = scratch.write("g.mtx", "");
  const std::filesystem::perms owner_only{0600};
  if (world().is_root()) std::filesystem::permissions(path, owner_only);
  save(read_text("g.el", "5 900\n"), path);
  CHECK(std::filesystem::status(path + ".ids.csv").permissions() == owner_only);
}

TEST_CASE("vertices without edges survive an edge list") {
  const std::string name = GENERATE("g.el", "g.csv");
  const std::string entries = GENERATE("9 9 0\n", "9 9 2\n2 3\n3 5\n");
  const Scratch scratch;
  const GraphInput graph =
      read_text("g.mtx", "%%MatrixMarket matrix coordinate pattern general\n" + entries);
  save(graph, scratch.path(name));
  const GraphInput back = read_graph(world(), {scratch.path(name)});
  CHECK(back.ids.size() == 9);
  CHECK_FALSE(back.ids.has_gaps());
  CHECK(edges_of(back) == edges_of(graph));
}

TEST_CASE("written files are plain where nothing more needs saying") {
  const Scratch scratch;
  const Arcs arcs{{"0", "1", 2}, {"2", "1", 0.5}};
  save(graph_of(arcs, true, true), scratch.path("g.csv"));
  CHECK(scratch.read("g.csv") == "source,target,weight\n0,1,2\n2,1,0.5\n");
  save(graph_of(arcs, false, false), scratch.path("g.el"));
  CHECK(scratch.read("g.el") == "0 1\n2 1\n# brink: undirected\n");
  CHECK(save(graph_of(arcs, false, false), scratch.path("g.mtx")) ==
        "Vertices 1 to 3 had the ids 0 to 2.");
  CHECK(scratch.read("g.mtx").ends_with("\n3 3 2\n2 1\n3 2\n"));
}

TEST_CASE("a format refuses what it cannot hold, and leaves no file") {
  const Scratch scratch;
  const auto refusal = [&](const Arc& arc, bool directed, const std::string& format) {
    return message_of([&] { save(graph_of({arc}, directed, true), scratch.path("g"), format); });
  };
  CHECK(contains(refusal({"1", "2", 1}, true, "metis"), "no directed graph"));
  CHECK(contains(refusal({"1", "1", 1}, false, "metis"), "no loops"));
  CHECK(contains(refusal({"1", "2", 0}, false, "metis"), "above zero"));
  CHECK(contains(refusal({"1", "2", 0.5}, true, "dimacs"), "whole weights"));
  CHECK(contains(refusal({"1", "2", 3}, false, "pace"), "no weights"));
  CHECK(contains(refusal({"a\nb", "c", 1}, true, "edgelist"), "line break"));
  CHECK(contains(refusal({"1", "2", 1}, true, ""), "--output-format"));
  CHECK(contains(message_of([] { output_format("g.el.gz"); }), "compressed"));
  CHECK(scratch.names().empty());
}
