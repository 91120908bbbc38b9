#pragma once

#include <cstdint>

#include "brink/graph/graph.hpp"

namespace brink::detail {

/// Whether loops over so many `sets`, with so many `vertices` on all ranks, cost less than one over
/// the whole graph. The same on all ranks.
inline bool are_few(const Graph& graph, std::uint64_t sets, std::uint64_t vertices) {
  // In vertices of a loop over all of them.
  constexpr std::uint64_t cost_of_set = cpu_backend ? 64 : 1 << 18;
  constexpr std::uint64_t cost_of_vertex = 8;
  return sets * cost_of_set + vertices * cost_of_vertex <
         graph.vertex_count() / graph.comm().size();
}

}  // namespace brink::detail
