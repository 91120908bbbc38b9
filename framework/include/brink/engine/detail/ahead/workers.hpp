#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "brink/engine/detail/ahead/radix_heap.hpp"
#include "brink/engine/detail/ahead/ring_buffers.hpp"
#include "brink/engine/options.hpp"

namespace brink::detail {

/// Gives every vertex one worker: a thread of the rank that owns it.
struct WorkerMap {
  Divider by_stride;
  std::uint32_t threads;
  unsigned block_bits;  ///< A thread gets blocks of 2^block_bits columns.

  unsigned operator()(Column column) const {
    const unsigned rank = by_stride.quotient(std::uint64_t{column});
    if (!may_use_threads) return rank;
    // Multiples of the golden ratio spread any run of blocks evenly.
    const std::uint32_t fraction = (column >> block_bits) * 0x9e3779b9U;
    return rank * threads + (std::uint64_t{fraction} * threads >> 32);
  }
};

/// What one worker keeps between runs, and what it did in the last one.
struct alignas(128) WorkerState {
  RadixHeap heap;
  std::uint64_t batches = 0;
  std::uint64_t vertices = 0;
  std::uint64_t arcs = 0;
  std::uint64_t bytes_sent[most_workers] = {};
};

/// The memory of one rank's workers, and the start and end of their runs.
class Workers {
 public:
  /// Collective. Null unless the back end is `cpu`, and all ranks share memory and have whole rows.
  static std::unique_ptr<Workers> open(const Graph& graph);

  Workers(const Graph& graph, std::shared_ptr<std::byte> memory, unsigned threads);

  const RingMemory& rings() const { return rings_; }
  const WorkerMap& map() const { return map_; }
  unsigned first_worker() const { return comm_.rank() * map_.threads; }
  WorkerState& state(unsigned thread) { return states_[thread]; }
  RadixHeap::Mark* marks() const { return marks_.data(); }

  /// Collective. Throws an InputError if the ranks' options differ.
  void require_same(const TraverseOptions& options) const;

  /// Collective. `launch` must run all of this rank's workers to their end. Returns the most
  /// batches that any worker took.
  std::uint64_t run(const std::function<void()>& launch);

 private:
  void report(std::uint64_t batches, double seconds) const;

  Comm comm_;
  std::shared_ptr<std::byte> memory_;
  RingMemory rings_;
  WorkerMap map_;
  std::vector<WorkerState> states_;
  Array<RadixHeap::Mark> marks_;
};

}  // namespace brink::detail
