#pragma once

// Whether a target is new is a coin toss that a branch would mispredict. So a CPU filters a whole
// batch of targets in short loops without one, where the kernel need not see each arc first.

#include "brink/engine/detail/cpu/expand.hpp"

namespace brink::detail {

template <class K>
concept BatchFilterable = !LooksAtEdges<K> && !Wants<K>;

template <class Test>
BRINK_CREW_FUNCTION void keep_if(TargetBatch& batch, Test test) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < batch.count; ++i) {
    const std::uint32_t target = batch.targets[kept] = batch.targets[i];
    batch.senders[kept] = batch.senders[i];
    kept += test(target);
  }
  batch.count = kept;
}

/// Keeps the targets that this thread is the first to put in `visited`.
template <class Index>
BRINK_CREW_FUNCTION void keep_claimed(const Crew& crew, TargetBatch& batch,
                                      BitmapOf<Index> visited) {
  keep_if(batch, [&](std::uint32_t target) { return !visited.test(Index{target}); });
  // Atomic updates would wait for their cache lines one after another.
  for (std::size_t i = 0; crew.contended() && i < batch.count; ++i) {
    prefetch_to_write(visited.word(Index{batch.targets[i]}));
  }
  keep_if(batch, [&](std::uint32_t target) { return visited.set(crew, Index{target}); });
}

/// Calls `take(target, sender)` for those that pass `test`, and drops them.
template <class Test, class Take>
BRINK_CREW_FUNCTION void take_if(TargetBatch& batch, Test test, Take take) {
  std::uint32_t taken[tuning::arcs_per_span];
  std::size_t count = 0;
  for (std::size_t i = 0; i < batch.count; ++i) {
    taken[count] = i;
    count += test(batch.targets[i]);
  }
  if (count == 0) return;
  for (std::size_t i = 0; i < count; ++i) take(batch.targets[taken[i]], batch.senders[taken[i]]);
  keep_if(batch, [&](std::uint32_t target) { return !test(target); });
}

/// Delivers `message(sender)` to each `index(target)`, and empties the batch.
template <class K, class Index, class Message>
BRINK_CREW_FUNCTION void deliver_all(TargetBatch& batch, NextFrontierWriter<K>& next, Index index,
                                     Message message) {
  for (std::size_t i = 0; i < batch.count; ++i) next.prefetch(index(batch.targets[i]));
  for (std::size_t i = 0; i < batch.count; ++i) {
    next.deliver(index(batch.targets[i]), message(batch.senders[i]));
  }
  batch.count = 0;
}

template <Partition partition, class K, class Pool>
BRINK_CREW_FUNCTION std::uint64_t claim_targets(const Crew& crew, const FrontierRows<K>& rows,
                                                const TargetVisitor<K, Pool>& visitor) {
  if constexpr (BatchFilterable<K>) {
    TargetBatch batch;
    const auto visit_batch = [&] {
      keep_claimed(crew, batch, visitor.visited());
      if (visitor.remote.has_other_ranks()) {
        take_if(
            batch, [&](std::uint32_t target) { return visitor.is_remote(Column{target}); },
            [&](std::uint32_t target, std::uint32_t sender) {
              visitor.remote.add(target, rows.message(sender));
            });
      }
      deliver_all(
          batch, visitor.next, [&](std::uint32_t target) { return visitor.index(Column{target}); },
          [&](std::uint32_t sender) { return rows.message(sender); });
    };
    return for_each_edge_range<partition>(
        crew, rows, visitor.remote, [&](const EdgeRange& range) { batch.add(rows.csr(), range); },
        visit_batch);
  } else {
    const auto visit_range = [&](const EdgeRange& range) {
      const MessageOf<K> message = rows.message(range.listed);
      for (std::uint64_t arc = range.first; arc < range.end; ++arc) visitor.try_arc(arc, message);
    };
    return for_each_edge_range<partition>(crew, rows, visitor.remote, visit_range, [] {});
  }
}

template <class K>
BRINK_CREW_FUNCTION void claim_updates(const Crew& crew,
                                       const ArrivedUpdates<MessageOf<K>>& arrived,
                                       BitmapOf<LocalIndex> visited, NextFrontierWriter<K>& next) {
  if constexpr (Wants<K>) {
    claim_updates_singly(crew, arrived, visited, next);
  } else {
    TargetBatch batch;
    const auto visit_span = [&](std::uint64_t first, std::uint64_t end) {
      for (std::uint64_t i = first; i < end; ++i) batch.add(arrived.target(i), i - first);
      keep_claimed(crew, batch, visited);
      deliver_all(
          batch, next, [](std::uint32_t target) { return LocalIndex{target}; },
          [&](std::uint32_t i) { return arrived.message(first + i); });
    };
    for_each_span(crew, arrived.count, tuning::arcs_per_span, visit_span);
  }
}

}  // namespace brink::detail
