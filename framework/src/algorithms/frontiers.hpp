#pragma once

#include <span>
#include <vector>

#include "brink/engine/options.hpp"

namespace brink::detail {

/// The frontiers of one search, kept by its hook.
class Frontiers {
 public:
  explicit Frontiers(const Graph& graph)
      : everyone_(VertexSet::all(graph)),
        cost_of_everyone_(graph.vertex_count() / graph.comm().size()) {}

  void add(const Progress& progress) {
    sets_.push_back(progress.frontier());
    cost_ += cost_of_set + cost_of_member * progress.frontier_size();
  }

  /// Whether a loop over these costs less than one over all vertices. The same on all ranks.
  bool are_few() const { return cost_ < cost_of_everyone_; }
  /// The cheaper of the two. With it, a search of a small component need not look at the whole
  /// graph.
  std::span<const VertexSet> cover() const {
    return are_few() ? std::span(sets_) : std::span(&everyone_, 1);
  }

 private:
  // In vertices of a loop over all of them.
  static constexpr std::uint64_t cost_of_set = cpu_backend ? 64 : 1 << 18;
  static constexpr std::uint64_t cost_of_member = 4;

  VertexSet everyone_;
  std::uint64_t cost_of_everyone_;
  std::uint64_t cost_ = 0;
  std::vector<VertexSet> sets_;
};

}  // namespace brink::detail
