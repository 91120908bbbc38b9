#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/graph/build_options.hpp"
#include "brink/primitives/array.hpp"

namespace brink {

/// One line of the rank grid, and its traffic in the execution space's memory.
class GridLine {
 public:
  GridLine(Comm comm, bool gpu_aware) : comm_(std::move(comm)), gpu_aware_(gpu_aware) {}

  const Comm& comm() const { return comm_; }
  int size() const { return comm_.size(); }

  /// `Comm::exchange` for spans that kernels use.
  void exchange(std::vector<ConstBytes> outgoing, std::vector<Bytes> incoming) const;

  /// Sends the next `sending[r]` of `items` to each rank r and receives `arriving[r]` from it.
  template <class T>
  void all_to_all(const T* items, std::span<const std::uint64_t> sending, T* received,
                  std::span<const std::uint64_t> arriving) const {
    std::vector<ConstBytes> outgoing;
    for (const std::uint64_t count : sending) {
      outgoing.push_back(std::as_bytes(std::span(items, count)));
      items += count;
    }
    exchange(std::move(outgoing), end_to_end(received, arriving));
  }

  /// Puts the ranks' `counts[r]` items end to end in `all`.
  template <class T>
  void concatenate(const T* mine, T* all, std::span<const std::uint64_t> counts) const {
    const ConstBytes own = std::as_bytes(std::span(mine, counts[comm_.rank()]));
    exchange(std::vector(size(), own), end_to_end(all, counts));
  }

  /// Each rank r has filled `length` items from `all + r * stride`; afterwards all have them all.
  template <class T>
  void share_segments(T* all, std::size_t stride, std::size_t length) const {
    if (size() == 1) return;
    std::vector<Bytes> segments(size());
    for (int rank = 0; rank < size(); ++rank) {
      segments[rank] = std::as_writable_bytes(std::span(all + rank * stride, length));
    }
    exchange(std::vector<ConstBytes>(size(), segments[comm_.rank()]), segments);
  }

  /// The sum over the ranks of this rank's segment of `all`, which has `length` items a rank.
  Array<std::uint64_t> sum_segments(const std::uint64_t* all, std::size_t length) const;

 private:
  template <class T>
  static std::vector<Bytes> end_to_end(T* items, std::span<const std::uint64_t> counts) {
    std::vector<Bytes> parts;
    for (const std::uint64_t count : counts) {
      parts.push_back(std::as_writable_bytes(std::span(items, count)));
      items += count;
    }
    return parts;
  }

  Comm comm_;
  bool gpu_aware_;
};

/// R x C ranks, numbered down the columns. A rank holds the arcs from the vertices of its grid row
/// to those of its grid column.
struct Grid {
  Grid(const Comm& comm, const BuildOptions& options);

  /// `Comm::reduce` over all ranks, along the rows and then the columns.
  void reduce(std::span<std::uint64_t> values, Reduction how) const;

  GridShape shape;
  GridLine all;
  GridLine row;     ///< C ranks.
  GridLine column;  ///< R ranks.
};

}  // namespace brink
