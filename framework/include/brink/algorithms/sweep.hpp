#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "brink/algorithms/bfs.hpp"
#include "brink/algorithms/interrupt.hpp"

namespace brink {

/// What one source's search found.
struct Reach {
  DepthSummary depths;
  double sum_of_reciprocals = 0;  ///< Of the depths above 0.
};

/// Breadth-first searches from many sources at once, a bit each. All is collective.
class Sweeper {
 public:
  static constexpr std::size_t sources_per_sweep = 512;

  explicit Sweeper(const Graph& graph);
  ~Sweeper();
  Sweeper(const Sweeper&) = delete;
  Sweeper& operator=(const Sweeper&) = delete;

  /// One result for each source, on all ranks. They all give the same sources, any number of them.
  std::vector<Reach> search(std::span<const GlobalVertex> sources, const StopRequested& stop = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace brink
