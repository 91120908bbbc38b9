#pragma once

#include "brink/engine/detail/frontier_rows.hpp"

namespace brink::detail {

template <class K>
BRINK_CREW_FUNCTION void claim_updates(const Crew& crew,
                                       const ArrivedUpdates<MessageOf<K>>& arrived,
                                       BitmapOf<LocalIndex> visited, NextFrontierWriter<K>& next) {
  claim_updates_singly(crew, arrived, visited, next);
}

}  // namespace brink::detail
