// Brandes's algorithm (2001). A search finds the levels. A sweep outwards counts the shortest paths
// to each vertex, and one back gives each vertex its dependency: its share of the paths through it.

#include "brink/algorithms/betweenness.hpp"

#include <optional>

#include "algorithms/wide_real.hpp"
#include "brink/algorithms/choose.hpp"
#include "brink/engine/cells.hpp"
#include "brink/engine/level_sweep.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/graph/replica.hpp"

namespace brink {
namespace {

template <class Count>
struct CountPaths {
  VertexArray<Count> paths;
  GlobalVertex source;

  KOKKOS_FUNCTION Count operator()(Vertex v, Count arriving) const {
    using detail::normalised;
    return paths[v] = v.id == source ? Count{1} : normalised(arriving);
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, paths); }
};

/// A vertex passes back what each path to it is worth: (1 + dependency) / paths.
template <class Count>
struct PassBack {
  VertexArray<Count> paths;  // Its dependency takes their place, in the same cache line.

  KOKKOS_FUNCTION Count operator()(Vertex v, Count worth) const {
    const Count count = paths[v];
    const double dependency = count * worth;
    paths[v] = Count{dependency};
    return (1 + dependency) / count;
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, paths); }
};

bool overflowed(const Graph& graph, const Levels& levels, const VertexArray<double>& paths) {
  if (levels.size() <= 20) return false;  // Counts grow by less than 2^40 a level.
  const VertexArray<Depth>& depth = levels.depth();
  const auto is_too_many = KOKKOS_LAMBDA(Vertex v) {
    return depth[v] != unreached_depth && paths[v] > 0x1p900;
  };
  return reduce_vertices<Max, unsigned>(graph, levels.cover(), is_too_many) != 0;
}

bool overflowed(const Graph&, const Levels&, const VertexArray<detail::WideReal>&) { return false; }

template <class Count>
struct AddDependency {
  VertexArray<Depth> depth;
  VertexArray<Count> dependency;
  VertexArray<double> sums;

  KOKKOS_FUNCTION void operator()(Vertex v) const {
    if (depth[v] != 0 && depth[v] != unreached_depth) sums[v] += dependency[v] * Count{1};
  }
};

template <class Count>
class Brandes {
 public:
  explicit Brandes(const Graph& graph)
      : graph_(graph), paths_(graph.vertex_array<Count>("brink::paths")), sweep_(graph) {}

  /// False, with nothing added, if the paths are too many for Count.
  bool add_source(GlobalVertex source, const Levels& levels, const VertexArray<double>& sums,
                  const Pause& pause) {
    sweep_.forward(levels, CountPaths<Count>{paths_, source}, pause);
    if (overflowed(graph_, levels, paths_)) return false;
    sweep_.backward(levels, PassBack<Count>{paths_}, pause);
    for_each_vertex(graph_, levels.cover(), AddDependency<Count>{levels.depth(), paths_, sums});
    return true;
  }

 private:
  Graph graph_;
  VertexArray<Count> paths_;
  LevelSweep<Sum, Count> sweep_;
};

/// Counts paths in doubles for as long as they fit.
class Summation {
 public:
  explicit Summation(const Graph& graph)
      : graph_(graph),
        sums_(graph.vertex_array("brink::path_shares", 0.0)),
        levels_(graph),
        plain_(graph) {}

  void add_source(GlobalVertex source, const StopRequested& stop) {
    const Pause pause = [&] { detail::Interruption(stop).throw_if_requested(graph_.comm()); };
    pause();
    levels_.search(source, pause);
    if (plain_ && plain_->add_source(source, levels_, sums_, pause)) return;
    plain_.reset();
    if (!wide_) wide_.emplace(graph_);
    wide_->add_source(source, levels_, sums_, pause);
  }

  const VertexArray<double>& sums() const { return sums_; }

 private:
  Graph graph_;
  VertexArray<double> sums_;
  Levels levels_;
  std::optional<Brandes<double>> plain_;
  /// A large lattice has over 10^308 shortest paths.
  std::optional<Brandes<detail::WideReal>> wide_;
};

/// Making a replica takes as long as a few searches of it. In a larger graph, the levels are long
/// enough for the ranks to share.
bool replicas_pay(const Graph& graph, std::uint64_t sources) {
  constexpr std::uint64_t least_sources_per_rank = 8;
  constexpr double most_bytes = 64 << 20;
  const std::uint64_t ranks = graph.comm().size();
  return ranks > 1 && sources >= least_sources_per_rank * ranks &&
         Replica::bytes_for(graph) <= most_bytes;
}

VertexArray<double> scaled_sums(const Graph& graph, const Sample& sample) {
  BetweennessSums total(graph, sample.vertices.size());
  for (std::span rest = sample.vertices; !rest.empty();) {
    const std::size_t count = detail::min(total.batch_size(), rest.size());
    total.add_sources(rest.first(count));
    rest = rest.subspan(count);
  }
  const VertexArray<double> sums = total.sums();
  const double scale = betweenness_scale(graph) * static_cast<double>(sample.population) /
                       detail::max(static_cast<double>(sample.vertices.size()), 1.0);
  return map_vertices<double>(
      graph, "brink::betweenness", KOKKOS_LAMBDA(Vertex v) { return scale * sums[v]; });
}

}  // namespace

struct BetweennessSums::State {
  Graph graph;
  Summation together;
  std::optional<Replica> replica = {};
  std::optional<Summation> alone = {};  // On the replica, and not yet in `together`.
};

BetweennessSums::BetweennessSums(const Graph& graph, std::uint64_t expected_sources)
    : state_(new State{graph, Summation(graph)}) {
  if (replicas_pay(graph, expected_sources)) {
    const double searches =
        searches_per_source * static_cast<double>(expected_sources) / graph.comm().size();
    const auto prepare = [&](Graph& copy) {
      if (cells_pay(copy, searches)) store_in_cells(copy);
    };
    state_->alone.emplace(state_->replica.emplace(graph, prepare).graph());
  }
}

BetweennessSums::~BetweennessSums() = default;

void BetweennessSums::add_source(GlobalVertex source, const StopRequested& stop) {
  state_->together.add_source(source, stop);
}

std::size_t BetweennessSums::batch_size() const {
  return state_->alone ? state_->graph.comm().size() : 1;
}

void BetweennessSums::add_sources(std::span<const GlobalVertex> sources,
                                  const StopRequested& stop) {
  if (sources.size() > batch_size())
    throw InputError("more sources than the batch size were given");
  auto& [graph, together, replica, alone] = *state_;
  if (!replica || !alone) {
    for (const GlobalVertex source : sources) together.add_source(source, stop);
    return;
  }
  // A search of so small a graph ends soon, so asking before it is enough.
  detail::Interruption(stop).throw_if_requested(graph.comm());
  const std::size_t first = detail::min<std::size_t>(graph.comm().rank(), sources.size());
  const auto own = sources.subspan(first, first < sources.size() ? 1 : 0);
  for (const GlobalVertex source : replica->copies_of(own)) alone->add_source(source, {});
}

const VertexArray<double>& BetweennessSums::sums() const {
  auto& [graph, together, replica, alone] = *state_;
  if (replica && alone) {
    replica->add_up(alone->sums(), together.sums());
    alone->sums().fill(0);
  }
  return together.sums();
}

double betweenness_scale(const Graph& graph) {
  const auto n = static_cast<double>(graph.vertex_count());
  return n > 2 ? 1 / ((n - 1) * (n - 2)) : 1;
}

VertexArray<double> betweenness(const Graph& graph) {
  return sampled_betweenness(graph, graph.vertex_count());
}

VertexArray<double> sampled_betweenness(const Graph& graph, std::uint64_t samples,
                                        std::uint64_t seed) {
  return scaled_sums(graph, random_vertices(graph, samples, seed));
}

}  // namespace brink
