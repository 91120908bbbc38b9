#pragma once

// Vertex arrays and sets remember their graph, since another graph's vertices would index them
// wrongly or out of bounds.

#include <cstdint>

#include "brink/comm/error.hpp"

namespace brink::detail {

/// Tells this process's graphs apart. A graph shares it with its `reversed()` and `both_ways()`.
enum class GraphTag : std::uint64_t { any };

inline GraphTag new_graph_tag() {
  static std::uint64_t graphs = 0;
  return GraphTag{++graphs};
}

inline bool belongs_to(GraphTag tag, GraphTag graph) {
  return tag == graph || tag == GraphTag::any;
}

inline void require_same_graph(GraphTag tag, GraphTag graph) {
  if (!belongs_to(tag, graph)) throw InputError("a vertex array or set belongs to another graph");
}

/// Finds the vertex arrays in a kernel or lambda, whose members cannot be listed, by copying it:
/// each VertexArray reports here when it is copied.
class ArrayCheck {
 public:
  template <class Functor>
  static void require_arrays_of(GraphTag graph, const Functor& functor) {
    ArrayCheck check(graph);
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the copy is the test.
    [[maybe_unused]] const Functor copy = functor;
    require_same_graph(check.foreign_, graph);
  }

  static void report_copy(GraphTag tag) {
    if (running != nullptr && !belongs_to(tag, running->graph_)) running->foreign_ = tag;
  }

 private:
  static inline thread_local ArrayCheck* running = nullptr;

  explicit ArrayCheck(GraphTag graph) : graph_(graph) { running = this; }
  ~ArrayCheck() { running = nullptr; }

  GraphTag graph_;
  GraphTag foreign_ = GraphTag::any;
};

}  // namespace brink::detail
