#pragma once

// What a kernel's functions are given.

#include <cstdint>

#include "brink/graph/vertex.hpp"

namespace brink {

/// The message of a kernel that has no `send`.
using Sender = GlobalVertex;

struct Edge {
  double weight;  ///< 1 in a graph without weights.
};

struct Step {
  std::uint64_t
      number;  ///< The sources' messages arrive in step 1. 0 for a kernel that runs ahead.
  std::uint64_t priority;  ///< The bucket being worked on, for a kernel with priorities.
};

}  // namespace brink
