#pragma once

// A step whose receivers are known beforehand needs no frontier and no exchange, where all ranks
// see one array of messages. The senders write theirs there, every other element is the identity,
// and each receiver combines the elements of its in-neighbours.

#include "brink/engine/detail/arcs_in_fours.hpp"
#include "brink/engine/detail/kernel_calls.hpp"
#include "brink/engine/detail/tuning.hpp"
#include "brink/engine/vertex_set.hpp"

namespace brink::detail {

/// Writes the vertices' messages, or with `withdraws` the identity.
struct PublishMessages {
  static constexpr const char* label = "send";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& buffers, const K& kernel,
                                   const VertexSet::Members& senders, bool withdraws) {
    const LocalIndexing& indexing = buffers.graph.indexing;
    MessageOf<K>* const sent = buffers.messages.sent;
    crew.for_each_item(senders.size, [&](std::uint64_t i) {
      const std::uint64_t later = i + tuning::receiver_lookahead;
      if (later != i && later < senders.size)
        prefetch_to_write(sent + indexing.column(senders[later]));
      const LocalIndex u = senders[i];
      sent[indexing.column(u)] = withdraws ? no_message<K>() : kernel.send(indexing.vertex(u));
    });
  }
};

struct GatherMessages {
  static constexpr const char* label = "pull";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const BuffersOf<K>& shared, const K& kernel,
                                   const VertexSet::Members& receivers) {
    ThreadCopy<BuffersOf<K>> buffers = shared;
    const LocalIndexing& indexing = buffers.graph.indexing;
    const CsrView& in = buffers.graph.in;
    const MessageOf<K>* const sent = buffers.messages.sent;
    const ArcsInFours<typename K::Combine, MessageOf<K>> arcs{sent, indexing.column_count,
                                                              in.columns, 0};
    const auto row = [&](std::uint64_t i) {
      return indexing.row(receivers[min<std::uint64_t>(i, receivers.size - 1)]);
    };
    // A receiver's offsets, columns and messages are each a trip to memory, one after another.
    constexpr std::uint32_t stage = tuning::receiver_lookahead / 3;
    crew.for_each_item(receivers.size, [&](std::uint64_t i) {
      if constexpr (stage != 0) {
        prefetch_to_read(in.offsets + row(i + 3 * stage));
        prefetch_to_read(in.columns + in.begin(row(i + 2 * stage)));
        prefetch_to_read(in.columns + in.end(row(i + 2 * stage)));
        const std::uint32_t* const columns = in.columns + in.begin(row(i + stage));
        const std::uint64_t count = min<std::uint64_t>(in.length(row(i + stage)), short_row_limit);
        for (std::uint64_t k = 0; k < count; ++k) prefetch_to_read(sent + columns[k]);
        if constexpr (Prefetches<K>)
          kernel.prefetch(indexing.vertex(indexing.index(row(i + stage))));
      }
      const MessageOf<K> combined = arcs.combine(in.begin(row(i)), in.end(row(i)), false);
      kernel.receive(indexing.vertex(receivers[i]), combined, Step{1, 0});
    });
  }
};

}  // namespace brink::detail
