#pragma once

#include <optional>
#include <utility>

#include "brink/engine/detail/column_pair.hpp"
#include "brink/engine/detail/phases/sweep_levels.hpp"
#include "brink/engine/levels.hpp"
#include "brink/engine/traverse.hpp"
#include "brink/engine/vertex_loops.hpp"

namespace brink {

namespace detail {

/// A step from one level to the next, for where the values cannot be read in place.
template <class Combining, class T>
struct CombineAtDepth {
  using Message = T;
  using Combine = Combining;
  VertexArray<T> value;  // What a vertex has received, and after its turn what it sends.
  VertexArray<Depth> depth;
  Depth receivers;

  KOKKOS_FUNCTION T send(Vertex u) const { return value[u]; }
  KOKKOS_FUNCTION bool wants(Vertex v) const { return depth[v] == receivers; }
  KOKKOS_FUNCTION bool receive(Vertex v, T combined, Step) const {
    value[v] = combined;
    return false;
  }
  KOKKOS_FUNCTION void prefetch(Vertex v) const { brink::prefetch(v, value); }
};

template <class T, class Function>
struct ApplyToValue {
  VertexArray<T> value;
  Function function;

  KOKKOS_FUNCTION void operator()(Vertex v) const { value[v] = function(v, value[v]); }
};

template <class T>
struct ResetValues {
  T* sides[2];
  T identity;

  KOKKOS_FUNCTION void operator()(Vertex v) const {
    sides[0][v.index] = sides[1][v.index] = identity;
  }
};

}  // namespace detail

/// Passes values along the shortest paths of a search, level by level. A reached vertex gets the
/// value `function(v, combined)`, from those of its neighbours in the level before it. The function
/// may have a member `prefetch`, as a kernel may. All calls are collective.
template <class Combine, class T>
class LevelSweep {
 public:
  explicit LevelSweep(const Graph& graph) : graph_(graph) {
    const detail::GraphStorage& storage = graph.storage();
    // A CPU's thread gets through the longest row in less time than a sweep takes.
    const bool rows_suit = detail::cpu_backend || (detail::rows_suit_one_thread(storage.in) &&
                                                   detail::rows_suit_one_thread(storage.out));
    if (rows_suit && columns_.open(graph)) return;
    columns_ = {};
    values_ = graph.vertex_array<T>("brink::level_values");
    along_.emplace(graph);
    if (graph.directed()) against_.emplace(graph.reversed());
  }

  /// From the source outwards, along the arcs.
  template <class Function>
  void forward(const Levels& levels, const Function& function, const Pause& pause = [] {}) {
    run({levels, true}, function, pause);
  }

  /// From the last level to the source, against the arcs.
  template <class Function>
  void backward(const Levels& levels, const Function& function, const Pause& pause = [] {}) {
    run({levels, false}, function, pause);
  }

 private:
  /// The levels, in the turns that a sweep takes them.
  struct Order {
    const Levels& levels;
    bool is_forward;

    std::size_t level(std::size_t turn) const {
      return is_forward ? turn : levels.size() - 1 - turn;
    }
    std::uint64_t size(std::size_t turn) const { return levels.lists().sizes[level(turn)]; }
    /// How many of this rank's vertices come before this turn.
    std::uint64_t start(std::size_t turn) const {
      const std::vector<std::uint64_t>& starts = levels.lists().starts;
      return is_forward ? starts[turn] : starts.back() - starts[levels.size() - turn];
    }
  };

  template <class Function>
  void run(const Order& order, const Function& function, const Pause& pause) {
    graph_.storage().require_own_arrays(order.levels.depth());
    graph_.storage().require_own_arrays(function);
    if (!std::exchange(is_clear_, false)) clear_all();
    for (std::size_t first = 0, end = 0; first < order.levels.size(); first = end) {
      end = next_pause(order, first);
      along_ ? take_steps(order, first, end, function) : pull(order, first, end, function);
      pause();
    }
    if (!order.levels.lists().are_few) return;
    const auto own = [&](unsigned side) {
      return along_ ? values_.view().data() : columns_.own(side);
    };
    for_each_vertex(graph_, order.levels.cover(),
                    detail::ResetValues<T>{{own(0), own(1)}, identity()});
    is_clear_ = true;
  }

  static T identity() { return identity_of<Combine, T>(); }

  void clear_all() const { along_ ? values_.fill(identity()) : columns_.fill_own(identity()); }

  std::size_t next_pause(const Order& order, std::size_t turn) const {
    constexpr std::uint64_t vertices_per_thread = 1 << 14;
    constexpr std::size_t most_levels = 512;
    const int ranks = graph_.comm().size();
    const std::uint64_t most = vertices_per_thread * (ranks > 1 ? ranks : detail::concurrency());
    const std::size_t end = detail::min(turn + most_levels, order.levels.size());
    for (std::uint64_t vertices = 0; turn < end && vertices < most;) vertices += order.size(turn++);
    return turn;
  }

  template <class Function>
  void take_steps(const Order& order, std::size_t first, std::size_t end,
                  const Function& function) {
    const Levels& levels = order.levels;
    auto& traversal = order.is_forward || !against_ ? *along_ : *against_;
    for (std::size_t turn = first; turn < end; ++turn) {
      const auto level = static_cast<Depth>(order.level(turn));
      if (turn != 0) {
        traversal.run(levels[order.level(turn - 1)], {values_, levels.depth(), level},
                      {.max_steps = 1});
      }
      for_each_vertex(graph_, levels[level], detail::ApplyToValue<T, Function>{values_, function});
    }
  }

  template <class Function>
  void pull(const Order& order, std::size_t first, std::size_t end, const Function& function) {
    const detail::GraphStorage& storage = graph_.storage();
    const detail::LocalCsr& csr = order.is_forward ? storage.in : storage.out;
    const std::uint64_t positions = order.levels.lists().starts.back();
    const std::uint64_t first_listed = order.is_forward || positions == 0 ? 0 : positions - 1;
    const detail::SweepView<Combine, T> view{
        .indexing = storage.indexing(),
        .offsets = csr.offsets.data(),
        .columns = csr.columns.data(),
        .depths = order.levels.depth().view().data(),
        .values = {columns_.all(0), columns_.all(1)},
        .first = order.levels.lists().vertices.data() + first_listed,
        .direction = order.is_forward ? 1 : -1,
        .positions = positions};
    const Comm& comm = storage.grid().column.comm();
    if constexpr (!detail::tuning::sweeps_need_barriers) {
      if (comm.size() == 1) {
        const Region region(detail::SweepLevels::label);
        return sweep_without_barriers(view, function, order.start(first), order.start(end),
                                      end - first);
      }
    } else if constexpr (Crew::has_barrier && detail::may_use_threads) {
      if (comm.size() == 1) return pull_in_one_launch<Crew>(order, first, end, view, function);
    }
    const Region region(detail::SweepLevel::label);
    comm.barrier();
    for (std::size_t turn = first; turn < end; ++turn) {
      Crew::launch<detail::SweepLevel>(view, function, turn, order.start(turn),
                                       order.start(turn + 1));
      comm.barrier();
    }
  }

  template <class CrewWithBarrier, class Function>
  void pull_in_one_launch(const Order& order, std::size_t first, std::size_t end,
                          const detail::SweepView<Combine, T>& view, const Function& function) {
    const Region region(detail::SweepLevels::label);
    std::vector<std::uint64_t> starts;
    std::uint64_t widest = 0;
    for (std::size_t turn = first; turn < end; ++turn) {
      starts.push_back(order.start(turn));
      widest = detail::max(widest, order.size(turn));
    }
    starts.push_back(order.start(end));
    CrewWithBarrier::template launch_persistent<detail::SweepLevels>(
        widest, view, function, detail::staged<std::uint64_t>(starts, staged_starts_), first, end);
  }

  Graph graph_;
  bool is_clear_ = false;  // Whether all values are the identity.

  detail::ColumnPair<T> columns_;
  Array<std::uint64_t> staged_starts_;

  // In place of those, where the values cannot be read in place.
  VertexArray<T> values_;
  std::optional<Traversal<detail::CombineAtDepth<Combine, T>>> along_;
  std::optional<Traversal<detail::CombineAtDepth<Combine, T>>> against_;
};

}  // namespace brink
