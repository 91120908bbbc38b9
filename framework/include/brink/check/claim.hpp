#pragma once

#include <algorithm>
#include <limits>

#include "brink/check/validate.hpp"
#include "brink/graph/export.hpp"
#include "brink/graph/lookup.hpp"

namespace brink {

/// Collective. A search's result in the form that a TreeValidator checks. The largest value of an
/// integer Distance means unreached.
template <class Distance>
ClaimedTree claim_tree(const Graph& graph, const Export& exported, GlobalVertex source,
                       const VertexArray<Distance>& distance, std::vector<VertexNumber> parents) {
  ClaimedTree tree{
      numbers_of(graph, std::span(&source, 1)).front(), exported.numbers(), {}, std::move(parents)};
  tree.distances.reserve(tree.vertices.size());
  for (const Distance value : exported.values(distance)) {
    tree.distances.push_back(value == std::numeric_limits<Distance>::max()
                                 ? std::numeric_limits<double>::infinity()
                                 : static_cast<double>(value));
  }
  return tree;
}

}  // namespace brink
