#pragma once

#include <optional>

#include "brink/engine/detail/arcs_in_fours.hpp"
#include "brink/engine/traverse.hpp"

namespace brink {

/// One of the DenseSteps, for a lambda over the vertices to capture.
template <class Combine, class T>
class DenseStep {
 public:
  /// What the vertices send in this step. It must not change.
  VertexArray<T> current;
  /// What they will send in the next. Until it is written, it holds what they sent in the last.
  VertexArray<T> next;

  /// The `current` values of the vertex's in-neighbours, combined.
  KOKKOS_FORCEINLINE_FUNCTION T combined(Vertex v) const {
    if (offsets_ == nullptr) return received_[v.index];
    const std::uint64_t* const row = offsets_ + v.index;
    return prefetches_ ? arcs_.combine(row[0], row[1], true) : arcs_.combine(row[0], row[1], false);
  }

 private:
  template <class, class>
  friend class DenseSteps;

  // Either the rows to read, or what a Traversal has made of them.
  const std::uint64_t* offsets_ = nullptr;
  detail::ArcsInFours<Combine, T> arcs_{};
  bool prefetches_ = false;
  const T* received_ = nullptr;
};

namespace detail {

template <class Combining, class T>
struct KeepCombined {
  using Message = T;
  using Combine = Combining;
  VertexArray<T> sent;
  VertexArray<T> received;

  KOKKOS_FUNCTION T send(Vertex u) const { return sent[u]; }
  KOKKOS_FUNCTION bool receive(Vertex v, T combined, Step) const {
    received[v] = combined;
    return false;
  }
};

}  // namespace detail

/// Steps in which every vertex sends, as in a power iteration. On one node a step is a single pass
/// over the vertices, in the caller's own loop. Its arrays last as long as it does.
template <class Combine, class T>
class DenseSteps {
 public:
  /// Collective. All values start as the identity.
  explicit DenseSteps(const Graph& graph) : graph_(graph) {
    const T identity = identity_of<Combine, T>();
    if (!detail::rows_suit_one_thread(graph) || !read_in_place(0) || !read_in_place(1)) {
      for (VertexArray<T>& values : values_) values = graph.vertex_array("brink::sent", identity);
      received_ = graph.vertex_array("brink::received", identity);
      traversal_.emplace(graph);
    }
  }

  /// What the vertices will send in the next step, and so at first in the first.
  const VertexArray<T>& next() const { return values_[1 - side_]; }

  /// Collective. Sends those values.
  DenseStep<Combine, T> send() {
    side_ = 1 - side_;
    DenseStep<Combine, T> step;
    step.current = values_[side_];
    step.next = next();
    if (traversal_) {
      traversal_->run(VertexSet::all(graph_), {step.current, received_}, {.max_steps = 1});
      step.received_ = received_.view().data();
      return step;
    }
    const detail::GraphStorage& storage = graph_.storage();
    storage.grid().column.comm().barrier();
    step.offsets_ = storage.in.offsets.data();
    step.arcs_ = {by_column(side_), storage.indexing().column_count, storage.in.columns.data(),
                  storage.in.arcs};
    step.prefetches_ = step.arcs_.is_worth_prefetching(storage.space->has_locality());
    return step;
  }

 private:
  T* by_column(unsigned side) const { return reinterpret_cast<T*>(columns_[side].data()); }

  /// False if the ranks cannot have one array between them.
  bool read_in_place(unsigned side) {
    const detail::VertexSpace& space = *graph_.storage().space;
    if (!columns_[side].grow_if_one_array(space, "brink::sent", sizeof(T))) return false;
    detail::fill_own_columns(graph_, by_column(side), identity_of<Combine, T>());
    T* const own = by_column(side) + space.indexing.first_own_column;
    values_[side] = VertexArray<T>(Array<T>(own, space.indexing.owned), space.tag);
    return true;
  }

  Graph graph_;
  unsigned side_ = 0;
  // A processor may take a load for dependent on a recent store if their addresses end alike, as
  // those of one vertex would in two arrays that both start at a huge page.
  detail::ColumnBytes columns_[2]{detail::ColumnBytes(0), detail::ColumnBytes(2048)};
  VertexArray<T> values_[2];
  VertexArray<T> received_;
  std::optional<Traversal<detail::KeepCombined<Combine, T>>> traversal_;
};

}  // namespace brink
