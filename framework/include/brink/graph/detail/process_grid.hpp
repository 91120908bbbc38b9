#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/graph/build_options.hpp"
#include "brink/primitives/detail/array.hpp"

namespace brink::detail {

/// The ranks of one grid row or column, or of the whole grid, and their traffic in the execution
/// space's memory. A CPU's bytes go as they are; a device's go straight to a GPU-aware MPI, or else
/// through the host.
class GridComm {
 public:
  GridComm(Comm comm, bool gpu_aware) : comm_(std::move(comm)), gpu_aware_(gpu_aware) {}

  const Comm& comm() const { return comm_; }
  int size() const { return comm_.size(); }

  // As the functions of `Comm`.
  void exchange(std::span<const ConstBytes> outgoing, std::span<const Bytes> incoming) const;
  Piggyback exchange_unsized(std::span<const ConstBytes> outgoing, const Comm::MakeRoom& make_room,
                             const Piggyback& piggyback) const;

  /// An allgather in place: `all` has `counts[r]` items from each rank r, end to end.
  template <class T>
  void gather_parts(T* all, std::span<const std::uint64_t> counts) const {
    std::vector<Bytes> parts;
    for (const std::uint64_t count : counts) {
      parts.push_back(std::as_writable_bytes(std::span(all, count)));
      all += count;
    }
    gather_in_place(parts);
  }

  /// An allgather in place: each rank r has filled `length` items from `all + r * stride`.
  template <class T>
  void gather_segments(T* all, std::size_t stride, std::size_t length) const {
    if (size() == 1) return;
    std::vector<Bytes> segments(size());
    for (int rank = 0; rank < size(); ++rank) {
      segments[rank] = std::as_writable_bytes(std::span(all + rank * stride, length));
    }
    gather_in_place(segments);
  }

  /// A reduce-scatter: the sum over the ranks of this rank's `length` items of `all`.
  Array<std::uint64_t> sum_segments(const std::uint64_t* all, std::size_t length) const;

 private:
  void gather_in_place(std::span<const Bytes> parts) const;

  Comm comm_;
  bool gpu_aware_;
};

/// R x C ranks, numbered down the columns. A rank holds the arcs from the vertices of its grid row
/// to those of its grid column.
struct ProcessGrid {
  ProcessGrid(const Comm& comm, const BuildOptions& options);

  /// `Comm::reduce` over all ranks, along the rows and then the columns.
  void reduce(std::span<std::uint64_t> values, Reduction how) const;

  GridShape shape;
  bool gpu_aware;
  GridComm all;
  GridComm row;     ///< C ranks.
  GridComm column;  ///< R ranks.
};

}  // namespace brink::detail
