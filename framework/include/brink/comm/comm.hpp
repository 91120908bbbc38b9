#pragma once

#include <mpi.h>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "brink/comm/error.hpp"

namespace brink {

namespace detail {
struct CommState;
}

using Bytes = std::span<std::byte>;
using ConstBytes = std::span<const std::byte>;

enum class Reduction { sum, min, max };

/// Where the bytes of an exchange live. Only MPI itself touches `device` memory.
enum class Memory { host, device };

/// Numbers that travel with an all-to-all and are summed over the ranks, which saves an allreduce.
using Piggyback = std::array<std::uint64_t, 2>;

template <class T>
concept Reducible = std::same_as<T, std::uint64_t> || std::same_as<T, double>;

/// A private duplicate of an MPI communicator; copies share it. Whatever communicates is
/// collective: all ranks call it, in the same order. If MPI returns an error, or the ranks' calls
/// turn out not to match, the rank that notices throws a `std::runtime_error` and should abort.
class Comm {
 public:
  static constexpr std::size_t default_message_limit = std::size_t{1} << 30;

  /// Transfers of more than `message_limit` bytes are split, since MPI counts in `int`.
  explicit Comm(MPI_Comm parent, std::size_t message_limit = default_message_limit);

  int rank() const { return rank_; }
  int size() const { return size_; }
  bool is_root() const { return rank_ == 0; }
  /// Each member's rank in `MPI_COMM_WORLD`.
  const std::vector<int>& world_ranks() const;

  /// The ranks that give the same color, in their present order.
  Comm split(int color) const;
  /// The ranks that share this rank's memory.
  Comm node() const;
  /// If all ranks are on one node, sends their later exchanges and short sums through shared
  /// memory, of which it takes 2.1 MiB a rank.
  void share_memory() const;
  /// Zeroed memory that all ranks map, with `bytes` for each, end to end. Null on all ranks if
  /// there are several and `share_memory` has not succeeded, or if the node has no room.
  std::shared_ptr<std::byte> map_shared(std::size_t bytes) const;

  void barrier() const;

  /// Runs `work`, which must not communicate. If it throws on any rank, every rank throws the
  /// Error or InputError of the lowest such rank.
  void run_and_share_errors(const std::function<void()>& work) const;

  /// Combines `values` element by element, in place, on all ranks.
  void reduce(std::span<std::uint64_t> values, Reduction how) const;
  void reduce(std::span<double> values, Reduction how) const;

  template <Reducible T>
  T sum(T value) const {
    return reduced(value, Reduction::sum);
  }
  template <Reducible T>
  T min(T value) const {
    return reduced(value, Reduction::min);
  }
  template <Reducible T>
  T max(T value) const {
    return reduced(value, Reduction::max);
  }
  bool any(bool flag) const { return max<std::uint64_t>(flag ? 1 : 0) != 0; }

  /// The sum over the lower ranks.
  std::uint64_t sum_before(std::uint64_t value) const;

  /// Every rank's value, by rank.
  template <class T>
  std::vector<T> gather_all(const T& value) const {
    static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>);
    std::vector<T> all(size_);
    gather_all_bytes(std::as_bytes(std::span(&value, 1)), std::as_writable_bytes(std::span(all)));
    return all;
  }

  /// Takes a trivially copyable value, or a string or vector of such values.
  template <class T>
  void broadcast(T& value, int from = 0) const {
    if constexpr (std::is_trivially_copyable_v<T>) {
      broadcast_bytes(std::as_writable_bytes(std::span(&value, 1)), from);
    } else {
      static_assert(std::is_trivially_copyable_v<typename T::value_type>);
      std::size_t length = value.size();
      broadcast(length, from);
      value.resize(length);
      broadcast_bytes(std::as_writable_bytes(std::span(value)), from);
    }
  }

  /// Gives each rank one count, and returns the counts that they give this one.
  std::vector<std::uint64_t> swap_counts(std::span<const std::uint64_t> counts) const;

  /// Sends `outgoing[r]` to each rank r and fills `incoming[r]` from it. Both sides know the
  /// sizes, and an empty span costs no message. A rank's own part is copied only in host memory.
  void exchange(std::span<const ConstBytes> outgoing, std::span<const Bytes> incoming,
                Memory memory = Memory::host) const;

  /// Is given the size of each rank's message, and returns where to put them all, end to end.
  using MakeRoom = std::function<std::byte*(std::span<const std::uint64_t> sizes)>;

  /// As `exchange`, where only the senders know the sizes. Short messages take one round trip.
  /// Returns the sum of the ranks' `piggyback`.
  Piggyback exchange_unsized(std::span<const ConstBytes> outgoing, const MakeRoom& make_room,
                             const Piggyback& piggyback = {}, Memory memory = Memory::host) const;

 private:
  Comm() = default;
  /// Takes over a new communicator.
  static Comm owning(MPI_Comm owned, std::size_t message_limit);

  template <class T>
  T reduced(T value, Reduction how) const {
    reduce(std::span(&value, 1), how);
    return value;
  }
  void gather_all_bytes(ConstBytes mine, Bytes all) const;
  void broadcast_bytes(Bytes bytes, int from) const;

  std::shared_ptr<detail::CommState> state_;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace brink
