#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "brink/engine/depth.hpp"
#include "brink/engine/vertex_set.hpp"

namespace brink {

/// Called on all ranks together, every fraction of a second of a long call. It may throw, on all.
using Pause = std::function<void()>;

namespace detail {

/// The vertices that a search reached, in the order of their depths.
struct LevelLists {
  Array<std::uint32_t> vertices;      ///< This rank's.
  std::vector<std::uint64_t> starts;  ///< Of each level in `vertices`, and the end.
  std::vector<std::uint64_t> sizes;   ///< Of each level, on all ranks together.
  /// Whether a loop over `vertices` costs less than one over all. The same on all ranks.
  bool are_few = false;
};

}  // namespace detail

/// The levels of one breadth-first search at a time. Searches that reach few vertices, one after
/// another, take no time for the rest of the graph.
class Levels {
 public:
  /// Collective. There are no levels yet.
  explicit Levels(const Graph& graph);
  ~Levels();
  Levels(const Levels&) = delete;
  Levels& operator=(const Levels&) = delete;

  /// Collective. Replaces the levels.
  void search(GlobalVertex source, const Pause& pause = [] {});

  std::size_t size() const { return lists_.sizes.size(); }
  const VertexArray<Depth>& depth() const { return depth_; }

  // These sets are valid until the next search.

  VertexSet operator[](std::size_t level) const { return between(level, level + 1); }
  /// The reached vertices, or all vertices where a loop over those is faster.
  VertexSet cover() const { return lists_.are_few ? between(0, size()) : VertexSet::all(graph_); }

  /// For the library's own use.
  const detail::LevelLists& lists() const { return lists_; }

 private:
  struct Searchers;

  VertexSet between(std::size_t first, std::size_t end) const;
  bool search_if_small(GlobalVertex source);
  /// Returns the number of levels.
  Depth find_depths(GlobalVertex source, const Pause& pause);
  void sort_by_depth(Depth levels);

  Graph graph_;
  VertexArray<Depth> depth_;
  detail::LevelLists lists_;
  std::unique_ptr<Searchers> searchers_;
};

}  // namespace brink
