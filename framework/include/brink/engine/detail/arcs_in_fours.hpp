#pragma once

// A CPU would mispredict both the test of the frontier and the end of a short row, and a GPU wants
// several loads in flight. So arcs are read four at a time, and one that does not count reads the
// identity.

#include "brink/engine/combine.hpp"
#include "brink/engine/detail/buffers.hpp"
#include "brink/engine/detail/tuning.hpp"

namespace brink::detail {

struct EveryColumn {
  KOKKOS_FUNCTION bool test_read_only(Column) const { return true; }
};

/// Combines what the columns of a CSR's arcs send. `Senders` says which columns do.
template <class Combine, class Message, class Senders = EveryColumn>
struct ArcsInFours {
  const Message* sent;
  std::uint32_t identity;  ///< The element of `sent` that holds it.
  const std::uint32_t* columns;
  std::uint64_t arc_count;
  Senders senders = {};

  /// Where neighbours are close together, a CPU overlaps the reads of short messages itself.
  KOKKOS_FUNCTION static bool is_worth_prefetching(bool has_locality) {
    return cpu_backend && (sizeof(Message) > 16 || !has_locality);
  }

  /// Adds the messages on `count` arcs from `first` on, which is at most four.
  KOKKOS_FORCEINLINE_FUNCTION void add_four(PartialMessage<Message>& sum, std::uint64_t first,
                                            std::uint64_t count, bool prefetches) const {
    static_assert(column_slack >= 4);
    if (prefetches) prefetch_four(min(first + tuning::source_lookahead, arc_count));
    const auto at = [&](unsigned k) {
      const std::uint32_t source = columns[first + k];
      const std::uint32_t mask = -static_cast<std::uint32_t>((k < count) & sends(source));
      sum.any |= mask;
      return sent[((source ^ identity) & mask) ^ identity];
    };
    const Combine both{};
    sum.combined = both(sum.combined, both(both(at(0), at(1)), both(at(2), at(3))));
  }

  /// Those on the arcs [arc, end).
  KOKKOS_FORCEINLINE_FUNCTION Message combine(std::uint64_t arc, std::uint64_t end,
                                              bool prefetches) const {
    PartialMessage<Message> sum{identity_of<Combine, Message>(), 0};
    for (; arc + 4 < end; arc += 4) add_four(sum, arc, 4, prefetches);
    add_four(sum, arc, end - arc, prefetches);
    return sum.combined;
  }

  KOKKOS_FORCEINLINE_FUNCTION void prefetch_four(std::uint64_t first) const {
    for (unsigned k = 0; k < 4; ++k) {
      const std::uint32_t source = columns[first + k];
      prefetch_to_read(sent + (source & -std::uint32_t{sends(source)}));
    }
  }

 private:
  KOKKOS_FORCEINLINE_FUNCTION bool sends(std::uint32_t column) const {
    return senders.test_read_only(Column{column});
  }
};

/// Whether one thread may take any of these rows whole. A hub would hold up the others.
inline bool rows_suit_one_thread(const LocalCsr& csr) {
  constexpr std::uint64_t longest_row = 1024;
  return csr.lengths.longest <= longest_row || csr.most_segments == 0;
}

}  // namespace brink::detail
