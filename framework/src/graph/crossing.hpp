#pragma once

#include <bit>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "brink/graph/grid.hpp"
#include "brink/io/edge_block.hpp"
#include "brink/primitives/group_by_key.hpp"

namespace brink::detail {

/// Where items wait before and after they cross the grid.
template <class T>
struct Dock {
  Array<T> outgoing;
  Array<T> incoming;
};

/// Takes items to the ranks of a line. All calls are collective.
class Crossing {
 public:
  /// How many items to take at once: few enough for a core's cache, unless messages would be short.
  static std::uint64_t load_size(const GridLine& line) {
    if (!runs_on_host) return max_block_edges;
    const std::uint64_t threads = line.comm().max<std::uint64_t>(concurrency());
    return std::bit_ceil(greater(131072 * threads, 4096UL * line.size()));
  }

  /// `pack(i, position)` puts item i, which goes to `ranks[i]`, into its docks.
  template <class Pack>
  Crossing(const GridLine& line, std::span<const std::uint32_t> ranks, const Pack& pack,
           Array<std::uint64_t>& scratch)
      : line_(line), sending_(line.size()) {
    const Lane lane{ranks.data(), highest_one(8 / line.size() | 1)};
    const auto starts = group_by_key(ranks.size(), line.size() << lane.bits, lane, pack, scratch);
    for (int rank = 0; rank < line.size(); ++rank) {
      sending_[rank] = starts[(rank + 1) << lane.bits] - starts[rank << lane.bits];
    }
    arriving_ = line.comm().swap_counts(sending_);
  }

  std::uint64_t arriving() const { return std::reduce(arriving_.begin(), arriving_.end()); }

  template <class T>
  T* carry(Dock<T>& dock) const {
    // Spare room, so that loads of about the same size share one allocation.
    if (dock.incoming.size() < arriving())
      grow(dock.incoming, "brink::incoming", arriving() * 5 / 4);
    line_.all_to_all(dock.outgoing.data(), sending_, dock.incoming.data(), arriving_);
    return dock.incoming.data();
  }

  /// Returns each item, which may have changed, to the position that it came from.
  template <class T>
  void carry_back(Dock<T>& dock) const {
    line_.all_to_all(dock.incoming.data(), arriving_, dock.outgoing.data(), sending_);
  }

  /// Spreads each of a few ranks over several keys: a CPU stalls on a counter it has just raised.
  struct Lane {
    const std::uint32_t* ranks;
    unsigned bits;

    KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t i) const {
      return ranks[i] << bits | (i & ((1U << bits) - 1));
    }
  };

 private:
  const GridLine& line_;
  std::vector<std::uint64_t> sending_;
  std::vector<std::uint64_t> arriving_;
};

}  // namespace brink::detail
