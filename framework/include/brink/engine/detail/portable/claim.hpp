#pragma once

#include "brink/engine/detail/portable/expand.hpp"

namespace brink::detail {

template <Partition partition, class K, class Pool>
BRINK_CREW_FUNCTION std::uint64_t claim_targets(const Crew& crew, const FrontierRows<K>& rows,
                                                const TargetVisitor<K, Pool>& visitor) {
  return expand_frontier<partition>(crew, rows, visitor.remote, visitor);
}

}  // namespace brink::detail
