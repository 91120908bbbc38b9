#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "brink/engine/detail/update_pool.hpp"
#include "brink/graph/detail/exchange.hpp"

namespace brink::detail {

/// The line of the grid along which a phase's updates travel.
enum class Along { row, column };

/// Two flags in one word. In the sum of the ranks' words, each is set if any rank's was.
struct FlagPair {
  bool first;
  bool second;

  std::uint64_t word() const { return std::uint64_t{first} << 32 | std::uint64_t{second}; }
  static FlagPair of_sum(std::uint64_t sum) { return {sum >> 32 != 0, sum << 32 != 0}; }
};

/// The filled part of each chunk, as slices for the counting sort.
struct FilledChunks {
  std::uint64_t items;  ///< At most.
  std::uint64_t count;
  const std::uint32_t* sizes;

  KOKKOS_FUNCTION Slice operator[](std::uint64_t chunk) const {
    return {chunk * updates_per_chunk, chunk * updates_per_chunk + sizes[chunk]};
  }
};

template <class Update>
struct OwnerOfUpdate {
  const Update* updates;
  Divider by_stride;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t i) const {
    return by_stride.quotient(std::uint64_t{updates[i].target});
  }
};

template <class Update>
struct PlaceUpdate {
  const Update* updates;
  Update* bucketed;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint64_t position) const {
    bucketed[position] = updates[i];
  }
};

/// What one round brings.
template <class Message>
struct Arrivals {
  std::span<const RemoteUpdate<Message>> updates;  ///< For this rank, until the next round.
  std::uint64_t frontier_size;                     ///< Summed along the line.
  bool frontier_has_long_rows;
  bool unfinished;  ///< Whether any rank of the line needs another round.
};

/// Owns the pool, and takes the updates in it to their owners.
class UpdateExchange {
 public:
  UpdateExchange(const ProcessGrid& grid, std::uint32_t stride)
      : along_row_(grid.row), along_column_(grid.column), by_stride_(stride) {}

  /// Makes an empty pool of `chunks`, or with 0 of the usual size.
  void prepare(std::size_t update_size, std::uint32_t chunks);

  UpdatePool& pool() { return pool_; }

  /// Collective along the line. Empties the pool. The facts of this rank's frontier are
  /// piggybacked, for a level that skipped its allreduce.
  template <class Message>
  Arrivals<Message> run_round(Along along, std::uint32_t frontier_size, bool has_long_rows) {
    using Update = RemoteUpdate<Message>;
    Exchange& exchange = along == Along::row ? along_row_ : along_column_;
    const auto* const updates = reinterpret_cast<const Update*>(pool_.updates);
    std::uint32_t totals[UpdatePool::first_chunk];
    copy_to_host(totals, pool_.counts, sizeof totals);
    const std::uint32_t used = totals[UpdatePool::chunks_used];
    const FilledChunks chunks{std::uint64_t{used} * updates_per_chunk, used,
                              pool_.counts + UpdatePool::first_chunk};
    exchange.bucket(chunks, OwnerOfUpdate<Update>{updates, by_stride_},
                    PlaceUpdate<Update>{updates, buffers_.reserve<Update>(capacity())});
    clear_few(pool_.counts, UpdatePool::first_chunk + used);
    pool_.chunks.release_all();

    Piggyback sums{frontier_size,
                   FlagPair{has_long_rows, totals[UpdatePool::unfinished] != 0}.word()};
    const std::span<const Update> arrived = exchange.send<Update>(buffers_, &sums);
    const FlagPair flags = FlagPair::of_sum(sums[1]);
    return {arrived, sums[0], flags.first, flags.second};
  }

 private:
  std::uint64_t capacity() const { return std::uint64_t{pool_.chunks.size()} * updates_per_chunk; }

  Exchange along_row_;
  Exchange along_column_;
  ExchangeBuffers buffers_;
  Divider by_stride_;

  UpdatePool pool_;
  Array<std::byte> updates_;
  Array<std::uint32_t> counts_;
  Array<std::uint64_t> next_spans_;
};

}  // namespace brink::detail
