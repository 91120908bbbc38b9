#pragma once

#include <span>
#include <vector>

#include "brink/engine/options.hpp"
#include "engine/are_few.hpp"

namespace brink::detail {

/// The frontiers of one search, kept by its hook.
class Frontiers {
 public:
  explicit Frontiers(const Graph& graph) : graph_(graph), everyone_(VertexSet::all(graph)) {}

  void add(const Progress& progress) {
    sets_.push_back(progress.frontier());
    vertices_ += progress.frontier_size();
  }

  bool are_few() const { return detail::are_few(graph_, sets_.size(), vertices_); }
  /// These if they are few, or else all vertices. So a search of a small component need not look at
  /// the whole graph.
  std::span<const VertexSet> cover() const {
    return are_few() ? std::span(sets_) : std::span(&everyone_, 1);
  }

 private:
  Graph graph_;
  VertexSet everyone_;
  std::uint64_t vertices_ = 0;
  std::vector<VertexSet> sets_;
};

}  // namespace brink::detail
