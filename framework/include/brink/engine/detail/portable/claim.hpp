#pragma once

#include "brink/engine/detail/portable/expand.hpp"

namespace brink::detail {

template <Partition partition, class K, class Pool>
BRINK_CREW_FUNCTION std::uint64_t claim_targets(const Crew& crew, const FrontierRows<K>& rows,
                                                const TargetVisitor<K, Pool>& visitor) {
  return expand_frontier<partition>(crew, rows, visitor.remote, visitor);
}

template <class K>
BRINK_CREW_FUNCTION void claim_updates(const Crew& crew,
                                       const ArrivedUpdates<MessageOf<K>>& arrived,
                                       BitmapOf<LocalIndex> visited, NextFrontierWriter<K>& next) {
  claim_updates_singly(crew, arrived, visited, next);
}

}  // namespace brink::detail
