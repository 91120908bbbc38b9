// Brandes's algorithm (2001). A search counts the shortest paths to each vertex and keeps its
// frontiers. Replaying them backwards, against the arcs, gives each vertex its share of the paths
// through it.

#include "brink/algorithms/betweenness.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "algorithms/frontiers.hpp"
#include "algorithms/wide_real.hpp"
#include "brink/algorithms/bfs.hpp"
#include "brink/algorithms/choose.hpp"
#include "brink/engine/known_steps.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/graph/replica.hpp"

namespace brink {
namespace {

template <class Count>
struct CountPaths {
  using Message = Count;
  using Combine = Sum;
  VertexArray<Depth> depth;
  VertexArray<Count> paths;
  VertexArray<double> dependency;
  Depth first_depth = 0;  // Of the sources, which is above 0 where a run continues a search.

  KOKKOS_FUNCTION void start(Vertex source) const {
    if (first_depth == 0) receive(source, Count{1}, {0, 0});
  }
  KOKKOS_FUNCTION Message send(Vertex u) const { return paths[u]; }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return depth[v] == unreached_depth; }
  KOKKOS_FUNCTION bool receive(Vertex v, Message count, Step step) const {
    depth[v] = first_depth + step.number;
    paths[v] = count;
    return true;
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, depth, paths); }
};

template <class Count>
struct PassBack {
  using Message = Count;
  using Combine = Sum;
  CountPaths<Count> found;
  Depth receivers;

  KOKKOS_FUNCTION Message send(Vertex v) const {
    return (1 + found.dependency[v]) / found.paths[v];
  }
  KOKKOS_FUNCTION bool wants(Vertex u) const { return found.depth[u] == receivers; }
  KOKKOS_FUNCTION bool receive(Vertex u, Message share, Step) const {
    found.dependency[u] = found.paths[u] * share;
    return false;
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const {
    brink::prefetch(v, found.paths, found.dependency);
  }
};

/// Adds a whole source's shares at once, and clears the rest for the next source.
struct AddShares {
  VertexArray<Depth> depth;
  VertexArray<double> dependency;
  VertexArray<double> sums;

  KOKKOS_FUNCTION void operator()(Vertex v) const {
    if (depth[v] == unreached_depth) return;
    depth[v] = unreached_depth;
    sums[v] += dependency[v];
    dependency[v] = 0;
  }
};

double most_paths(const Graph& graph, const VertexSet& vertices, const CountPaths<double>& found) {
  return reduce_vertices<Max, double>(
      graph, vertices,
      KOKKOS_LAMBDA(Vertex v) { return found.depth[v] == unreached_depth ? 0 : found.paths[v]; });
}

bool overflowed(const Graph& graph, std::span<const VertexSet> reached,
                const CountPaths<double>& found) {
  return std::ranges::any_of(
      reached, [&](const VertexSet& part) { return most_paths(graph, part, found) > 0x1p900; });
}

bool overflowed(const Graph&, std::span<const VertexSet>, const CountPaths<detail::WideReal>&) {
  return false;
}

template <class Count>
class Brandes {
 public:
  explicit Brandes(const Graph& graph)
      : graph_(graph),
        found_{graph.vertex_array<Depth>("brink::depth"), graph.vertex_array<Count>("brink::paths"),
               graph.vertex_array<double>("brink::dependency")},
        forward_(graph),
        backward_(graph.reversed()) {}

  /// False, with nothing added, if the paths are too many for Count.
  bool add_source(GlobalVertex source, const VertexArray<double>& sums, const StopRequested& stop) {
    if (!std::exchange(is_clear_, false)) {
      found_.depth.fill(unreached_depth);
      found_.dependency.fill(0);
    }
    detail::Interruption interruption(stop);
    const detail::Frontiers frontiers = count_paths(source, interruption);
    // Counts grow by less than 2^40 a step.
    if (frontiers.size() > 20 && overflowed(graph_, frontiers.cover(), found_)) return false;
    for (auto level = static_cast<Depth>(frontiers.size()); level > 2; --level) {
      backward_.run(frontiers[level - 1], frontiers[level - 2], {found_, level - 2});
      // Asking costs an allreduce, which is as much as a small level does.
      if (frontiers.vertices_in(level - 1) > 4096 || level % 32 == 0)
        interruption.throw_if_requested(graph_.comm());
    }
    for (const VertexSet& part : frontiers.cover())
      for_each_vertex(graph_, part, AddShares{found_.depth, found_.dependency, sums});
    is_clear_ = true;
    return true;
  }

 private:
  /// A hook keeps the frontiers, until the search proves large and deep. Then the hook would cost
  /// more than the steps, and finding the frontiers from the depths costs little.
  detail::Frontiers count_paths(GlobalVertex source, detail::Interruption& interruption) {
    constexpr std::size_t deep = 16;
    detail::Frontiers frontiers(graph_);
    bool is_deep = false;
    forward_.run(VertexSet(graph_, source), found_, {.before_step = [&](const Progress& progress) {
                   frontiers.add(progress);
                   is_deep = frontiers.size() > deep && !frontiers.are_few();
                   return !is_deep && interruption.may_go_on();
                 }});
    interruption.throw_if_requested(graph_.comm());
    if (!is_deep) return frontiers;

    CountPaths<Count> rest = found_;
    rest.first_depth = frontiers.size() - 1;
    for (VertexSet from = frontiers[rest.first_depth];; from = forward_.frontier()) {
      const std::uint64_t steps = steps_between_stops(from);
      if (steps == 0) break;
      rest.first_depth += forward_.run(from, rest, {.max_steps = steps});
      interruption.throw_if_requested(graph_.comm());
    }
    frontiers.add_rest(graph_, found_.depth, rest.first_depth);
    return frontiers;
  }

  /// So many that they take a fraction of a second, or 0 if the frontier is empty.
  std::uint64_t steps_between_stops(const VertexSet& frontier) const {
    constexpr std::uint64_t vertices_per_thread = 1 << 20;
    constexpr std::uint64_t most = 512;
    const std::uint64_t threads = detail::concurrency();
    const std::uint64_t busiest =
        graph_.comm().max<std::uint64_t>(detail::divide_up(frontier.members().size, threads));
    return busiest == 0 ? 0 : std::clamp<std::uint64_t>(vertices_per_thread / busiest, 1, most);
  }

  Graph graph_;
  CountPaths<Count> found_;
  Traversal<CountPaths<Count>> forward_;
  KnownSteps<PassBack<Count>> backward_;
  bool is_clear_ = false;
};

/// Counts paths in doubles for as long as they fit.
class Summation {
 public:
  explicit Summation(const Graph& graph)
      : graph_(graph), sums_(graph.vertex_array("brink::path_shares", 0.0)), plain_(graph) {}

  void add_source(GlobalVertex source, const StopRequested& stop) {
    if (plain_ && plain_->add_source(source, sums_, stop)) return;
    plain_.reset();
    if (!wide_) wide_.emplace(graph_);
    wide_->add_source(source, sums_, stop);
  }

  const VertexArray<double>& sums() const { return sums_; }

 private:
  Graph graph_;
  VertexArray<double> sums_;
  std::optional<Brandes<double>> plain_;
  std::optional<Brandes<detail::WideReal>>
      wide_;  // A large lattice has over 10^308 shortest paths.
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
    state_->alone.emplace(state_->replica.emplace(graph).graph());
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
