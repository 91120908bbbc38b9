#include <KokkosSparse_CrsMatrix.hpp>
#include <set>

#include "brink/graph/detail/column_bytes.hpp"
#include "brink/graph/generators.hpp"
#include "graph/build/cpu_sort.hpp"
#include "support/reference.hpp"

using namespace brink;
using namespace brink::detail;
using namespace brink::test;

namespace {

std::vector<TestEdge> own_arcs(const Graph& graph) {
  std::vector<TestEdge> own;
  for (const RowBlock& block : prepared_rows(graph).out) {
    for (std::size_t row = 0, arc = 0; row < block.lengths.size(); ++row) {
      for (const std::size_t end = arc + block.lengths[row]; arc < end; ++arc) {
        own.push_back({block.vertices[row], block.neighbours[arc],
                       block.weights.empty() ? 1 : block.weights[arc]});
      }
    }
  }
  return own;
}

/// The arcs that all ranks hold, which must not repeat.
Neighbours stored_arcs(const Graph& graph) {
  Neighbours out(graph.ids().size());
  std::size_t repeats = 0;
  for (const TestEdge& arc : share_with_all<TestEdge>(graph.comm(), own_arcs(graph)).items) {
    repeats += !out[arc.source].emplace(arc.target, arc.weight).second;
  }
  CHECK(repeats == 0);
  return out;
}

/// Collective. A sum that any lost, added or changed arc changes.
std::uint64_t checksum(const std::vector<TestEdge>& arcs) {
  std::uint64_t sum = 0;
  for (const auto& [source, target, weight] : arcs) {
    sum += scramble(scramble(scramble(source) + target) + std::bit_cast<std::uint64_t>(weight));
  }
  return world().sum(sum);
}

/// The distinct arcs of an undirected graph whose source falls to this rank.
std::vector<TestEdge> merged_share(const std::vector<TestEdge>& edges) {
  std::vector<TestEdge> arcs;
  for (const auto& [u, v, weight] : edges) {
    for (const TestEdge arc : {TestEdge{u, v, weight}, TestEdge{v, u, weight}}) {
      if (static_cast<int>(arc.source % world().size()) == world().rank()) arcs.push_back(arc);
    }
  }
  const auto pair = [](const TestEdge& arc) { return arc.source << 32 | arc.target; };
  std::sort(arcs.begin(), arcs.end(), [&](const TestEdge& a, const TestEdge& b) {
    return pair(a) != pair(b) ? pair(a) < pair(b) : a.weight < b.weight;
  });
  const auto same = [&](const TestEdge& a, const TestEdge& b) { return pair(a) == pair(b); };
  arcs.erase(std::unique(arcs.begin(), arcs.end(), same), arcs.end());
  return arcs;
}

std::vector<TestEdge> all_edges(const Comm& comm, const GraphInput& input) {
  std::vector<TestEdge> own;
  for (const EdgeBlock& block : input.edges) {
    for (std::size_t i = 0; i < block.size(); ++i)
      own.push_back(
          {block.source(i), block.target(i), block.weights.empty() ? 1 : block.weights[i]});
  }
  return share_with_all<TestEdge>(comm, own).items;
}

}  // namespace

TEST_CASE("a graph holds each arc once, with its least weight, in both directions") {
  for_each_graph([](const TestGraph& sample, const Graph& graph) {
    const Neighbours expected = neighbours_of(sample);
    CHECK(graph.vertex_count() == sample.vertices);
    CHECK((stored_arcs(graph) == expected));
    CHECK((stored_arcs(graph.reversed()) == neighbours_of(sample, true)));

    std::vector<std::uint64_t> degrees;
    std::vector<std::uint8_t> loops;
    for (const auto& row : expected) {
      loops.push_back(row.contains(degrees.size()));
      degrees.push_back(row.size());
    }
    CHECK(whole(graph, graph.out_degrees()) == degrees);
    CHECK(whole(graph, graph.loops()) == loops);
  });
}

TEST_CASE("the builder's array is given out again, but only while no rank holds it") {
  const Graph graph = build(world(), sample_graphs()[0], {GridShape{world().size(), 1}, {}});
  const VertexSpace& space = *graph.storage().space;
  std::shared_ptr<std::byte> held = one_array(space, "first", 4);
  REQUIRE((held != nullptr) == (cpu_backend || world().size() == 1));
  if (!held) return;
  const std::byte* const kept = held.get();
  if (!world().is_root()) held = nullptr;
  CHECK(one_array(space, "second", 4).get() != kept);
  held = nullptr;
  CHECK(one_array(space, "too large", 1 << 16).get() != kept);
  CHECK(one_array(space, "third", 4).get() == kept);
}

TEST_CASE("both ways, opposite arcs become one edge, or on request stay two") {
  for_each_graph([](TestGraph sample, const Graph& graph) {
    const bool directed = std::exchange(sample.directed, false);
    const Graph merged = graph.both_ways();
    CHECK_FALSE(merged.directed());
    CHECK((stored_arcs(merged) == neighbours_of(sample)));
    CHECK(graph.both_ways(ParallelArcs::keep).arc_count() ==
          graph.arc_count() * (directed ? 2 : 1));
  });
}

TEST_CASE("a GPU-aware MPI carries the build and the look-ups") {
  // This says that MPI takes the execution space's memory, which is sure only on a host.
  const bool aware = Kokkos::SpaceAccessibility<Kokkos::HostSpace, MemorySpace>::accessible;
  const TestGraph sample = sample_graphs()[2];
  for (const GridShape shape : grids_of(world())) {
    const Graph graph = build(world(), sample, {shape, aware});
    CHECK((stored_arcs(graph) == neighbours_of(sample)));
    CHECK(id_of(graph, vertex(graph, 77)) == "77");
  }
}

TEST_CASE("prepared rows build the same graph on any grid, through small messages") {
  const Comm narrow(MPI_COMM_WORLD, 1000);
  for_each_graph([&](const TestGraph& sample, const Graph& graph) {
    const Graph again =
        build_graph(narrow, {graph.reading(), graph.ids(), {}, prepared_rows(graph)});
    CHECK((stored_arcs(again) == neighbours_of(sample)));
    CHECK((stored_arcs(again.reversed()) == neighbours_of(sample, true)));
  });
}

TEST_CASE("a graph of many batches is whole, however its blocks are cut and shared") {
  const auto [generator, rows_per_rank] = GENERATE(
      table<Generator, std::uint64_t>({{{"kronecker", 13, 2}, 0},
                                       {{"road", 17, 4}, 0},
                                       {{"road", 17, 6, GeneratedWeights::whole}, 0},
                                       // With this many rows, a CPU buffers the arcs.
                                       {{"kronecker", 13, 3}, 1 << 19},
                                       {{"kronecker", 13, 5, GeneratedWeights::whole}, 1 << 19}}));
  GraphInput input = generate(world(), generator);
  if (rows_per_rank != 0)
    input.ids = Dictionary::range(world(), 0, rows_per_rank * world().size(), true);
  const std::vector<TestEdge> edges = all_edges(world(), input);

  // Rank 0 has one long block, of two batches for a road, and the last rank many short ones.
  const std::size_t long_block = (edges.size() - 40000) / 5000 * 5000;
  REQUIRE((generator.kind != "road" || long_block > 1 << 17));
  input.edges.clear();
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const bool in_long_block = i < long_block;
    if (world().rank() != (in_long_block ? 0 : world().size() - 1)) continue;
    if (i == 0 || (!in_long_block && i % 5000 == 0)) input.edges.emplace_back();
    input.edges.back().ends.push_back(edges[i].source);
    input.edges.back().ends.push_back(edges[i].target);
    if (input.reading.weighted) input.edges.back().weights.push_back(edges[i].weight);
  }
  // Numbers that may pass 2^32 take another path.
  if (!input.edges.empty()) input.edges.back().ends.high.resize(input.edges.back().ends.size());
  const std::uint64_t expected = checksum(merged_share(edges));
  for (const GridShape shape : grids_of(world())) {
    INFO(generator.kind << " on " << shape.text());
    CHECK(checksum(own_arcs(build_graph(world(), input, {shape, {}}))) == expected);
  }
}

TEST_CASE("a CPU's row sort agrees with std::sort at every length and key width") {
  std::mt19937_64 random(5);
  for (const unsigned key_bits : {1U, 7U, 16U, 22U, 25U, 32U}) {
    for (std::size_t length = 0; length < 6000; length += 1 + length / 8) {
      std::vector<std::uint32_t> keys(length);
      for (std::uint32_t& key : keys) key = random() >> (64 - key_bits);
      std::vector<std::uint32_t> expected = keys;
      std::sort(expected.begin(), expected.end());
      sort_keys(keys, std::vector<std::uint32_t>(length).data(), key_bits);
      INFO(length << " keys of " << key_bits << " bits");
      CHECK((keys == expected));
    }
  }
}

TEST_CASE("ids survive the way in and out, however sparse") {
  const std::uint64_t gap = GENERATE(3ULL, 1ULL << 40);
  std::vector<std::uint64_t> sources;
  std::vector<std::uint64_t> targets;
  if (world().is_root()) {
    sources = {gap, 2 * gap, gap};
    targets = {2 * gap, 3 * gap, 3 * gap};
  }
  const Graph graph = graph_from_edges(
      world(), {to_device<std::uint64_t>("s", sources), to_device<std::uint64_t>("t", targets)});
  CHECK(graph.vertex_count() == 3);
  CHECK(id_of(graph, vertex(graph, 3 * gap)) == std::to_string(3 * gap));
  CHECK(value_at(graph, graph.out_degrees(), std::to_string(gap)) == 2);
  CHECK(whole(graph, graph.out_degrees()) == std::vector<std::uint64_t>{2, 1, 0});
  CHECK(contains(message_of([&] { vertex(graph, gap + 1); }), "is not a vertex"));
}

TEST_CASE("a CrsMatrix is read as blocks of rows") {
  using Matrix = KokkosSparse::CrsMatrix<double, int, ExecutionSpace, void, int>;
  const int ranks = world().size();
  const int first = 2 * world().rank();
  const auto offsets = to_device<int>("offsets", std::vector{0, 1, 2});
  const auto columns = to_device<int>("columns", std::vector{first + 1, (first + 2) % (2 * ranks)});
  const auto values = to_device<double>("values", std::vector{0.5, 0.1});
  const Graph ring =
      graph_from_matrix(world(), Matrix("ring", 2, 2 * ranks, 2, values, offsets, columns));
  Neighbours expected(2 * ranks);
  for (int v = 0; v < 2 * ranks; ++v) expected[v][(v + 1) % (2 * ranks)] = v % 2 == 0 ? 0.5 : 0.1;
  CHECK((stored_arcs(ring) == expected));
}

TEST_CASE("bad edges and grids are refused on every rank") {
  CHECK(contains(message_of([] { build(world(), {"", 2, true, {{0, 2}}}); }), "vertex 2"));
  CHECK(
      contains(message_of([] { build(world(), {"", 2, true}, {GridShape{7, 11}, {}}); }), "7x11"));
  CHECK(contains(message_of([] { GridShape::parse("2x"); }), "not a grid"));
  CHECK(contains(message_of([] { load_graph(world(), "kronecker:41"); }), "memory"));
  CHECK(GridShape::automatic(48).text() == "48x1");
  CHECK(GridShape::automatic(64).text() == "32x2");
  CHECK(GridShape::automatic(1024).text() == "128x8");
}

TEST_CASE("the partition is one to one, past 2^32 too") {
  std::mt19937_64 random(3);
  for (const std::uint32_t ranks : {1U, 3U, 64U, 16384U}) {
    for (const unsigned shift : {0U, 5U}) {
      const BlockCyclicPartition partition(ranks, shift);
      const std::uint64_t count = (std::uint64_t{ranks} << 31) + 12345;
      for (int trial = 0; trial < 500; ++trial) {
        const VertexNumber number = trial == 0 ? count - 1 : random() % count;
        const OwnerAndSlot place = partition.locate(number);
        CHECK((place.owner < ranks && place.slot < partition.slots(count) &&
               partition.number(place) == number));
        const auto narrow = static_cast<std::uint32_t>(number);
        CHECK(partition.number(partition.locate(narrow)) == narrow);
      }
    }
  }
}

TEST_CASE("a generator gives the same edges at any rank count") {
  const Comm alone = world().split(world().rank());
  for (const char* kind : {"kronecker", "uniform", "road"}) {
    const Generator generator{kind, 9, 4, GeneratedWeights::whole};
    const std::vector<TestEdge> edges = all_edges(world(), generate(world(), generator));
    CHECK(std::ranges::equal(
        std::as_bytes(std::span(edges)),
        std::as_bytes(std::span<const TestEdge>(all_edges(alone, generate(alone, generator))))));
    std::vector<double> degree(512);
    for (const TestEdge& edge : edges) {
      ++degree.at(edge.source);
      ++degree.at(edge.target);
    }
    const double highest = std::ranges::max(degree);
    if (generator.kind == "road") {
      CHECK(std::abs(static_cast<double>(edges.size()) - 0.7 * (1024 - 32 - 16)) < 50);
      CHECK(highest == 4);
    } else {
      CHECK(edges.size() == 8192);
      // The top vertex of a Kronecker graph is each end with chance 0.76 a level.
      const double expected = generator.kind == "uniform" ? 50 : 2 * 8192 * std::pow(0.76, 9);
      CHECK(std::abs(highest - expected) < 0.2 * expected);
    }
  }
}
