#pragma once

#include <cstdint>
#include <functional>

#include "brink/engine/vertex_set.hpp"

namespace brink {

/// Results do not depend on it, beyond rounding and the choice among equal messages.
enum class Direction { automatic, push, pull };

/// A traversal as it stands between two steps.
class Progress {
 public:
  Progress(std::uint64_t steps, std::uint64_t frontier_size, VertexSet::Members own,
           detail::GraphTag graph)
      : steps_(steps), frontier_size_(frontier_size), own_(own), graph_(graph) {}

  /// Steps taken so far: 0 when the frontier is the sources.
  std::uint64_t steps() const { return steps_; }
  /// On all ranks together. Never 0.
  std::uint64_t frontier_size() const { return frontier_size_; }
  /// A copy, to keep or to use as the sources of another traversal.
  VertexSet frontier() const { return VertexSet::copy_of(own_, graph_); }

 private:
  std::uint64_t steps_;
  std::uint64_t frontier_size_;
  VertexSet::Members own_;
  detail::GraphTag graph_;
};

/// The same on all ranks.
struct TraverseOptions {
  std::uint64_t max_steps = ~std::uint64_t{0};
  /// Called on every rank before each step. False from any rank ends the traversal, and an
  /// exception on any rank becomes the same Error on all.
  std::function<bool(const Progress&)> before_step = {};
  Direction direction = Direction::automatic;
  /// Chunks in the pool that messages to other ranks wait in; 0 chooses. A step with more
  /// messages than fit goes in rounds. When running ahead, the messages in each ring buffer.
  std::uint32_t pool_chunks = 0;
};

}  // namespace brink
