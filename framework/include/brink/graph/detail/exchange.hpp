#pragma once

// The one way in which records reach their owners: for the builder, the engine and look-ups.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "brink/graph/detail/process_grid.hpp"
#include "brink/primitives/detail/counting_sort.hpp"

namespace brink::detail {

/// Holds one field of the records before and after they travel. Keep it to save allocations.
struct ExchangeBuffers {
  Array<std::byte> outgoing;
  Array<std::byte> incoming;

  /// Room for `count` records to send.
  template <class T>
  T* reserve(std::uint64_t count) {
    grow(outgoing, "brink::outgoing", count * sizeof(T));
    return reinterpret_cast<T*>(outgoing.data());
  }
};

/// Gives each of a few owners several keys, since a CPU stalls on a counter it has just raised.
template <class Owner>
struct SpreadOwner {
  Owner owner;
  unsigned bits;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t i) const {
    return owner(i) << bits | (i & ((1U << bits) - 1));
  }
};

/// An all-to-all of records in the execution space: `bucket` them, then `send` each field.
class Exchange {
 public:
  explicit Exchange(const GridComm& ranks) : ranks_(ranks), starts_(ranks.size() + 1) {}

  /// Collective. How many records to send at a time, where there are more than memory should hold.
  std::uint64_t batch_size() const;

  /// Sorts the records by `owner(i)`, a rank. `place(i, position)` must copy record i to that
  /// position in the outgoing buffers. It does not communicate.
  template <class Slices, class Owner, class Place>
  void bucket(const Slices& slices, const Owner& owner, const Place& place) {
    const unsigned bits = spread_bits();
    const auto starts =
        sort_(slices, ranks_.size() << bits, SpreadOwner<Owner>{owner, bits}, place);
    for (std::size_t rank = 0; rank < starts_.size(); ++rank) starts_[rank] = starts[rank << bits];
  }
  template <class Owner, class Place>
  void bucket(std::uint64_t count, const Owner& owner, const Place& place) {
    bucket(EvenSlices(count, ranks_.size() << spread_bits()), owner, place);
  }

  /// Collective. Returns what arrives, by sender. Each of `piggyback` becomes its sum over the
  /// ranks.
  template <class T>
  std::span<T> send(ExchangeBuffers& buffers, Piggyback* piggyback = nullptr) {
    const std::uint64_t count = send_bytes(buffers, sizeof(T), piggyback);
    return {reinterpret_cast<T*>(buffers.incoming.data()), count};
  }

  /// Collective. Takes one answer for each record of the last `send` to the position that the
  /// record came from.
  template <class T>
  void send_back(const T* answers, T* at_positions) const {
    send_bytes_back(reinterpret_cast<const std::byte*>(answers),
                    reinterpret_cast<std::byte*>(at_positions), sizeof(T));
  }

  /// Collective. Sends a run of items after each record of the last `send`: from `offsets[i]` up to
  /// `offsets[i + 1]` for the one at position i. `arrived_offsets` say the same of those that came.
  template <class T>
  void send_runs(const T* items, const std::uint32_t* offsets, T* arrived,
                 const std::uint32_t* arrived_offsets) const {
    send_runs_of_bytes(reinterpret_cast<const std::byte*>(items), offsets,
                       reinterpret_cast<std::byte*>(arrived), arrived_offsets, sizeof(T));
  }

 private:
  unsigned spread_bits() const { return highest_one(8 / ranks_.size() | 1); }
  std::uint64_t send_bytes(ExchangeBuffers& buffers, std::size_t record_size, Piggyback* piggyback);
  void send_bytes_back(const std::byte* answers, std::byte* at_positions,
                       std::size_t record_size) const;
  void send_runs_of_bytes(const std::byte* items, const std::uint32_t* offsets, std::byte* arrived,
                          const std::uint32_t* arrived_offsets, std::size_t item_size) const;

  GridComm ranks_;
  CountingSort sort_;
  std::vector<std::uint64_t> starts_;   // Of the records for each rank, and the end.
  std::vector<std::uint64_t> arrived_;  // How many from each rank.
  std::vector<ConstBytes> outgoing_;
};

}  // namespace brink::detail
