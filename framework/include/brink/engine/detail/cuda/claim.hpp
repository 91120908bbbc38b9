#pragma once

#include "brink/engine/detail/cuda/expand.hpp"

namespace brink::detail {

template <Partition partition, class K, class Pool>
BRINK_CREW_FUNCTION std::uint64_t claim_targets(const Crew& crew, const FrontierRows<K>& rows,
                                                const TargetVisitor<K, Pool>& visitor) {
  if constexpr (partition == Partition::by_edge) {
    return expand_frontier<partition>(crew, rows, visitor.remote, visitor);
  } else {
    // Such steps are many and bound by latency. So the claim comes with no test before it, and the
    // target's row, which the next step will read, is fetched meanwhile.
    const bool looks_ahead = visitor.remote.single_rank;
    const auto claim = [&](std::uint64_t arc, const MessageOf<K>& message) {
      const Column target = rows.csr().column(arc);
      const std::uint64_t next_row = looks_ahead ? rows.csr().offsets[target] : 0;
      const bool visited = visitor.visit(arc, target, message);
      if (looks_ahead && visited) prefetch_to_read(rows.csr().columns + next_row);
    };
    return for_each_arc<partition>(crew, rows, visitor.remote, claim);
  }
}

}  // namespace brink::detail
