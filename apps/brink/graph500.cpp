#include <algorithm>

#include "brink/algorithms/bfs.hpp"
#include "brink/algorithms/sssp.hpp"
#include "brink/check/claim.hpp"
#include "brink/graph/generators.hpp"
#include "commands.hpp"
#include "labelled_parents.hpp"
#include "statistics.hpp"

namespace brink::app {
namespace {

struct Graph500Options {
  Generator generator{"kronecker"};
  std::uint64_t roots = 64;
  bool with_sssp = false;
};

struct Benchmark {
  Job& job;
  const Graph& graph;
  const TreeValidator& validator;
  const LabelledParents& labelled;
  std::vector<GlobalVertex> roots;

  template <class Distance, class Search>
  void run_kernel(const std::string& name, const VertexArray<Distance>& distance,
                  const VertexArray<GlobalVertex>& parent, Search search) const {
    std::vector<double> seconds;
    std::vector<double> edges;
    for (const GlobalVertex root : roots) {
      seconds.push_back(job.timed("search", [&] {
        search(VertexSet(graph, root));
        labelled.assign(parent);
      }));
      const Export& exported = job.exported();
      const Verdict verdict = validator.check(
          claim_tree(graph, exported, root, distance, labelled.exported(exported)), name == "sssp");
      if (verdict.fault) {
        throw Error(name + " from " + id_of(graph, root) + " failed validation: " + *verdict.fault);
      }
      edges.push_back(static_cast<double>(verdict.edges_reached));
    }
    set_statistics(job.results(), name, seconds, edges);
  }
};

/// The specification does not let the construction be told how many vertices there are.
Dictionary discover_vertices(const Comm& comm, const std::vector<detail::EdgeBlock>& tuples) {
  VertexNumber greatest = 0;
  for (const detail::EdgeBlock& block : tuples) {
    for (std::size_t i = 0; i < block.ends.size(); ++i)
      greatest = std::max(greatest, block.ends[i]);
  }
  return Dictionary::range(comm, 0, comm.max(greatest) + 1, false);
}

/// Drops the upper halves of the vertex numbers if all are zero, so that the builder moves less.
void narrow(GraphInput& tuples) {
  if (tuples.ids.size() > std::uint64_t{1} << 32) return;
  for (detail::EdgeBlock& block : tuples.edges) block.ends.high = std::vector<std::uint32_t>();
}

/// As the tuples lie in memory. The specification asks for at least 48.
std::uint64_t bits_per_vertex_number(const Comm& comm,
                                     const std::vector<detail::EdgeBlock>& tuples) {
  const auto is_narrow = [](const detail::EdgeBlock& block) {
    return block.ends.high.size() < block.ends.size();
  };
  return comm.any(std::ranges::any_of(tuples, is_narrow)) ? 32 : 64;
}

void run_graph500(Job& job, Graph500Options options) {
  if (options.with_sssp) options.generator.weights = GeneratedWeights::fractions;
  options.generator.wide_ends = true;
  GraphInput tuples = job.read([&] { return generate(job.comm(), options.generator); });
  const std::uint64_t tuple_bits = bits_per_vertex_number(job.comm(), tuples.edges);
  // The validator counts the vertices for itself, and the construction is given only the tuples.
  tuples.ids = discover_vertices(job.comm(), tuples.edges);
  const TreeValidator validator(job.comm(), tuples);
  tuples.ids = {};
  const Graph* graph = nullptr;
  std::optional<LabelledParents> labelled;
  const double construction = job.timed("construction", [&] {
    tuples.ids = discover_vertices(job.comm(), tuples.edges);
    narrow(tuples);
    graph = &job.build(std::move(tuples));
    labelled.emplace(*graph);
  });
  const Benchmark benchmark{
      job, *graph, validator, *labelled,
      random_vertices(*graph, options.roots, options.generator.seed).vertices};
  if (benchmark.roots.empty()) throw InputError("there is no root to search from");
  job.results()
      .set("SCALE", options.generator.scale)
      .set("edgefactor", graph->reading().edges >> options.generator.scale)
      .set("NBFS", std::uint64_t{benchmark.roots.size()})
      .set("num_mpi_processes", static_cast<std::uint64_t>(job.comm().size()))
      .set("tuple_bits_per_vertex", tuple_bits)
      .set("construction_time", construction);

  const BfsTree tree(*graph);
  benchmark.run_kernel("bfs", tree.depth, tree.parent,
                       [&](const VertexSet& root) { bfs(*graph, root, tree); });
  if (options.with_sssp) {
    const ShortestPathTree paths(*graph);
    benchmark.run_kernel("sssp", paths.distance, paths.parent,
                         [&](const VertexSet& root) { sssp(*graph, root, paths); });
  } else {
    set_skipped(job.results(), "sssp");
  }
  job.results().set("validated", true);
}

}  // namespace

Command graph500_command() {
  const auto options = std::make_shared<Graph500Options>();
  return {
      {.name = "graph500",
       .description = "The Graph500 benchmark, with every search validated",
       .takes_graph = false,
       .takes_sources = false,
       .takes_output = false,
       .options = {{"--scale", &options->generator.scale, "The graph has 2^scale vertices", true},
                   {"--seed", &options->generator.seed, "For the graph and the roots"},
                   {"--roots", &options->roots, "The rules ask for 64"},
                   {"--sssp", &options->with_sssp, "Run the shortest-path kernel too"}},
       .example = "--scale 12 --sssp"},
      [options](Job& job) { run_graph500(job, *options); }};
}

}  // namespace brink::app
