#include "brink/engine/levels.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/primitives/detail/counting_sort.hpp"
#include "engine/are_few.hpp"

namespace brink {
namespace detail {

struct MarkDepth {
  using Message = Sender;
  static constexpr bool visit_once = true;
  VertexArray<Depth> depth;
  Depth first_depth;  // Of the sources, which is above 0 where a run continues a search.

  KOKKOS_FUNCTION void start(Vertex source) const { depth[source] = first_depth; }
  KOKKOS_FUNCTION bool receive(Vertex v, Sender, Step step) const {
    depth[v] = first_depth + step.number;
    return true;
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, depth); }
};

/// Slower, but it has no visited set to clear.
struct MarkDepthOfFew {
  using Message = Depth;
  using Combine = Min;
  VertexArray<Depth> depth;

  KOKKOS_FUNCTION void start(Vertex source) const { depth[source] = 0; }
  KOKKOS_FUNCTION Depth send(Vertex u) const { return depth[u] + 1; }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return depth[v] == unreached_depth; }
  KOKKOS_FUNCTION bool receive(Vertex v, Depth found, Step) const {
    depth[v] = found;
    return true;
  }
};

/// Finds the depths up to `last` in any order, so that a GPU need not wait for whole levels.
struct RelayDepth {
  using Message = Depth;
  using Combine = Min;
  static constexpr bool monotone = true;
  static constexpr bool runs_ahead = true;
  static constexpr Depth bucket_width = 16;  // As in `bfs`.
  VertexArray<Depth> depth;
  Depth last;

  KOKKOS_FUNCTION Depth send(Vertex u) const { return relay(u, depth[u]); }
  KOKKOS_FUNCTION Depth relay(Vertex, Depth found) const { return found + 1; }
  KOKKOS_FUNCTION bool follows(Depth found, Edge) const { return found <= last; }
  KOKKOS_FUNCTION bool receive(Vertex v, Depth found, Step) const {
    if (found >= depth[v]) return false;
    depth[v] = found;
    return true;
  }
  KOKKOS_FUNCTION std::uint64_t priority(Vertex v) const { return priority(depth[v]); }
  KOKKOS_FUNCTION std::uint64_t priority(Depth found) const { return found / bucket_width; }
};

namespace {

/// Goes on from `frontier`, which is at `reached`, to the end. Returns the number of levels.
Depth relay_depths(const Graph& graph, VertexSet frontier, Depth reached,
                   const VertexArray<Depth>& depth, const Pause& pause) {
  constexpr Depth levels_between_pauses = 1 << 16;
  for (;; pause()) {
    const Depth last = reached + levels_between_pauses;
    if constexpr (may_relay) traverse(graph, frontier, RelayDepth{depth, last});
    // One more than `unreached_depth` is 0.
    const auto levels =
        reduce_vertices<Max, Depth>(graph, KOKKOS_LAMBDA(Vertex v) { return depth[v] + 1; });
    if (levels <= last) return levels;
    frontier = filter_vertices(graph, KOKKOS_LAMBDA(Vertex v) { return depth[v] == last; });
    reached = last;
  }
}

/// So many that they take a fraction of a second, or 0 if the frontier is empty.
std::uint64_t steps_between_pauses(const Comm& comm, const VertexSet& frontier) {
  constexpr std::uint64_t vertices_per_thread = 1 << 20;
  constexpr std::uint64_t most = 512;
  const std::uint64_t busiest = comm.max(divide_up(frontier.members().size, concurrency()));
  return busiest == 0 ? 0 : std::clamp<std::uint64_t>(vertices_per_thread / busiest, 1, most);
}

/// An unreached vertex comes last.
struct LevelOf {
  const Depth* depth;
  Depth levels;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t v) const { return min(depth[v], levels); }
};

struct ListVertex {
  std::uint32_t* list;

  KOKKOS_FUNCTION void operator()(std::uint64_t v, std::uint64_t position) const {
    list[position] = v;
  }
};

void forget(const Graph& graph, const VertexSet& vertices, const VertexArray<Depth>& depth) {
  for_each_vertex(graph, vertices, KOKKOS_LAMBDA(Vertex v) { depth[v] = unreached_depth; });
}

}  // namespace
}  // namespace detail

struct Levels::Searchers {
  std::optional<Traversal<detail::MarkDepth>> of_any;
  std::optional<Traversal<detail::MarkDepthOfFew>> of_few = {};
  detail::CountingSort sort = {};
};

Levels::Levels(const Graph& graph)
    : graph_(graph),
      depth_(graph.vertex_array<Depth>("brink::depth")),
      lists_{detail::allocate<std::uint32_t>("brink::levels", depth_.view().size()), {0}, {}},
      searchers_(new Searchers{Traversal<detail::MarkDepth>(graph)}) {}

Levels::~Levels() = default;

VertexSet Levels::between(std::size_t first, std::size_t end) const {
  return {Kokkos::subview(lists_.vertices, std::pair(lists_.starts[first], lists_.starts[end])),
          graph_.storage().space->tag};
}

void Levels::search(GlobalVertex source, const Pause& pause) {
  // After a large search, a pass over all vertices adds little to the time of the two.
  const bool follows_small = lists_.are_few;
  detail::forget(graph_, cover(), depth_);
  lists_ = {lists_.vertices, {0}, {}};
  if (follows_small && search_if_small(source)) return;
  if (follows_small) depth_.fill(unreached_depth);
  sort_by_depth(find_depths(source, pause));
}

bool Levels::search_if_small(GlobalVertex source) {
  std::uint64_t reached = 0;
  bool is_small = true;
  const auto keep_frontier = [&](const Progress& progress) {
    const VertexSet frontier = progress.frontier();
    const VertexSet::Members& own = frontier.members();
    detail::copy_on_device(lists_.vertices.data() + lists_.starts.back(), own.list,
                           own.size * sizeof(std::uint32_t));
    lists_.starts.push_back(lists_.starts.back() + own.size);
    reached += lists_.sizes.emplace_back(progress.frontier_size());
    return is_small = detail::are_few(graph_, size(), reached);
  };
  auto& traversal = searchers_->of_few;
  if (!traversal) traversal.emplace(graph_);
  traversal->run(VertexSet(graph_, source), {depth_}, {.before_step = keep_frontier});
  return lists_.are_few = is_small;
}

Depth Levels::find_depths(GlobalVertex source, const Pause& pause) {
  // A graph with few and wide levels is done by then, and gains far more from pulls than from a
  // relay.
  constexpr Depth shallow_depth = 16;
  const std::uint64_t most_levels = relays_messages(graph_) ? shallow_depth : unreached_depth;
  auto& stepping = searchers_->of_any;
  if (!stepping) stepping.emplace(graph_);
  stepping->reset();
  Depth levels = 0;
  for (VertexSet from(graph_, source);; from = stepping->frontier()) {
    const std::uint64_t steps = detail::steps_between_pauses(graph_.comm(), from);
    if (steps == 0) return levels;
    if (levels == most_levels) {
      stepping = std::nullopt;  // Lends the graph's workspace to the other kernel.
      levels = detail::relay_depths(graph_, from, levels, depth_, pause);
      stepping.emplace(graph_);
      return levels;
    }
    levels +=
        stepping->run(from, {depth_, levels}, {.max_steps = std::min(steps, most_levels - levels)});
    pause();
  }
}

void Levels::sort_by_depth(Depth levels) {
  const Region region("sort levels");
  const std::span starts = searchers_->sort(
      detail::EvenSlices(lists_.vertices.size(), levels + 1), levels + 1,
      detail::LevelOf{depth_.view().data(), levels}, detail::ListVertex{lists_.vertices.data()});
  lists_.starts.assign(starts.begin(), starts.end() - 1);
  lists_.sizes.resize(levels);
  for (Depth i = 0; i < levels; ++i) lists_.sizes[i] = starts[i + 1] - starts[i];
  graph_.comm().reduce(lists_.sizes, Reduction::sum);
  lists_.are_few =
      detail::are_few(graph_, levels, std::reduce(lists_.sizes.begin(), lists_.sizes.end()));
}

}  // namespace brink
