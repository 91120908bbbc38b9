#include "brink/engine/levels.hpp"

#include <algorithm>
#include <numeric>
#include <optional>

#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/primitives/detail/counting_sort.hpp"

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

namespace {

bool are_few(const Graph& graph, std::uint64_t levels, std::uint64_t vertices) {
  // In vertices of a loop over all of them.
  constexpr std::uint64_t cost_of_level = cpu_backend ? 64 : 1 << 18;
  constexpr std::uint64_t cost_of_vertex = 8;
  return levels * cost_of_level + vertices * cost_of_vertex <
         graph.vertex_count() / graph.comm().size();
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
  Traversal<detail::MarkDepth> of_any;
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
  lists_ = {lists_.vertices, {0}, {}};
  if (follows_small) depth_.fill(unreached_depth);
  search_and_sort(source, pause);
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

void Levels::search_and_sort(GlobalVertex source, const Pause& pause) {
  Traversal<detail::MarkDepth>& traversal = searchers_->of_any;
  traversal.reset();
  Depth levels = 0;
  for (VertexSet from(graph_, source);; from = traversal.frontier()) {
    const std::uint64_t steps = detail::steps_between_pauses(graph_.comm(), from);
    if (steps == 0) break;
    levels += traversal.run(from, {depth_, levels}, {.max_steps = steps});
    pause();
  }

  const Region region("sort levels");
  const std::span starts = searchers_->sort(
      detail::EvenSlices(lists_.vertices.size(), levels + 1), levels + 1,
      detail::LevelOf{depth_.view().data(), levels}, detail::ListVertex{lists_.vertices.data()});
  lists_.starts.assign(starts.begin(), starts.end() - 1);
  for (Depth i = 0; i < levels; ++i) lists_.sizes.push_back(starts[i + 1] - starts[i]);
  graph_.comm().reduce(lists_.sizes, Reduction::sum);
  lists_.are_few =
      detail::are_few(graph_, levels, std::reduce(lists_.sizes.begin(), lists_.sizes.end()));
}

}  // namespace brink
