#pragma once

#include <optional>

#include "brink/engine/detail/arcs_in_fours.hpp"
#include "brink/engine/detail/column_pair.hpp"
#include "brink/engine/traverse.hpp"

namespace brink {

/// One of the DenseSteps, for a lambda over the vertices to capture.
template <class Combine, class T>
struct DenseStep {
  /// What the vertices send in this step. It must not change.
  VertexArray<T> current;
  /// What they will send in the next. Until it is written, it holds what they sent in the last.
  VertexArray<T> next;
  /// For each vertex, the `current` values of its in-neighbours, combined.
  VertexArray<T> received;

  KOKKOS_FORCEINLINE_FUNCTION T combined(Vertex v) const { return received[v]; }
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

/// A sparse matrix times a vector.
template <class Combine, class T, bool prefetches>
struct CombineRow {
  ArcsInFours<Combine, T> arcs;
  const std::uint64_t* offsets;
  T* received;

  KOKKOS_FUNCTION void operator()(std::uint64_t row) const {
    received[row] = arcs.combine(offsets[row], offsets[row + 1], prefetches);
  }
};

}  // namespace detail

/// Steps in which every vertex sends, as in a power iteration. Its arrays last as long as it does.
template <class Combine, class T>
class DenseSteps {
 public:
  /// Collective. All values start as the identity.
  explicit DenseSteps(const Graph& graph)
      : graph_(graph), received_(graph.vertex_array("brink::received", identity())) {
    const detail::VertexSpace& space = *graph.storage().space;
    if (detail::rows_suit_one_thread(graph.storage().in) && columns_.open(graph)) {
      columns_.fill_own(identity());
      for (const unsigned side : {0, 1}) {
        values_[side] =
            VertexArray<T>(Array<T>(columns_.own(side), space.indexing.owned), space.tag);
      }
    } else {
      for (VertexArray<T>& values : values_) values = graph.vertex_array("brink::sent", identity());
      traversal_.emplace(graph);
    }
  }

  /// What the vertices will send in the next step, and so at first in the first.
  const VertexArray<T>& next() const { return values_[1 - side_]; }

  /// Collective. Sends those values.
  DenseStep<Combine, T> send() {
    side_ = 1 - side_;
    if (traversal_) {
      traversal_->run(VertexSet::all(graph_), {values_[side_], received_}, {.max_steps = 1});
    } else {
      combine_in_place();
    }
    return {values_[side_], next(), received_};
  }

 private:
  static T identity() { return identity_of<Combine, T>(); }

  void combine_in_place() const {
    const detail::GraphStorage& storage = graph_.storage();
    const detail::ArcsInFours<Combine, T> arcs{columns_.all(side_), storage.indexing().column_count,
                                               storage.in.columns.data(), storage.in.arcs};
    const auto combine = [&]<bool prefetches>() {
      detail::for_each_index("brink::combine_rows", storage.indexing().owned_connected(),
                             detail::CombineRow<Combine, T, prefetches>{
                                 arcs, storage.in.offsets.data(), received_.view().data()});
    };
    storage.grid().column.comm().barrier();
    if (arcs.is_worth_prefetching(storage.space->has_locality())) {
      combine.template operator()<true>();
    } else {
      combine.template operator()<false>();
    }
  }

  Graph graph_;
  unsigned side_ = 0;
  detail::ColumnPair<T> columns_;
  VertexArray<T> values_[2];
  VertexArray<T> received_;
  std::optional<Traversal<detail::KeepCombined<Combine, T>>> traversal_;
};

}  // namespace brink
