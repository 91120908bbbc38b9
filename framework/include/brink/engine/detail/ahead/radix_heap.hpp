#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <deque>
#include <utility>
#include <vector>

#include "brink/engine/detail/bucket_queue.hpp"
#include "brink/graph/detail/indices.hpp"

namespace brink::detail {

/// One worker's waiting vertices, by priority (Ahuja, Mehlhorn, Orlin and Tarjan, 1990).
///
/// The first 256 bins are consecutive buckets of 2^shift priorities each, and may be filled and
/// emptied in any order. Each further 256 are 256 times as wide, and one of those is spread over
/// narrower bins when its turn comes. A vertex that moves leaves a stale entry behind.
class RadixHeap {
 public:
  /// Where a vertex is. It must be 0 when a run starts.
  using Mark = std::uint16_t;

  /// `marks` is by local index. Workers may share it, as no two have the same vertex.
  void reset(Mark* marks, unsigned shift);

  unsigned shift() const { return shift_; }
  std::uint64_t size() const { return size_; }
  const Mark* mark_of(LocalIndex v) const { return marks_ + v; }

  /// No waiting vertex has a lower priority.
  std::uint64_t least() const { return size_ == 0 ? no_priority : first_key(lowest_) << shift_; }

  /// Adds the vertex or moves it, unless it has been taken and not yet released.
  void push(LocalIndex v, std::uint64_t priority) {
    const unsigned bin = bin_of(max(priority >> shift_, base_));
    const unsigned place = marks_[v] & ~was_released;
    if (place == bin + 1 || place == taken) return;
    size_ += place == 0;
    marks_[v] += bin + 1 - place;
    Chunk* chunk = bins_[bin].last;
    if (chunk == nullptr || chunk->end == Chunk::capacity) chunk = add_chunk(bin);
    chunk->vertices[chunk->end++] = v;
  }

  /// Takes at most `most` vertices from the buckets that begin at `limit` or before.
  template <class PriorityOf>
  unsigned take(std::uint64_t limit, LocalIndex* vertices, unsigned most, PriorityOf priority_of) {
    unsigned count = 0;
    while (count < most && least() <= limit) {
      if (lowest_ < radix) {
        count += take_from_lowest(vertices + count, most - count);
        continue;
      }
      // What these vertices send must still find narrow bins.
      if (count > 0) break;
      const std::uint64_t base = first_key(lowest_);
      refill(lowest_ + 1, base, shift_, priority_of);
    }
    return count;
  }

  /// Lets a taken vertex wait again. True if that has happened to it before.
  bool release(LocalIndex v) {
    return (std::exchange(marks_[v], was_released) & was_released) != 0;
  }

  /// Changes the width of the buckets. No priority is likely to be below `least`.
  template <class PriorityOf>
  void rescale(unsigned shift, std::uint64_t least, PriorityOf priority_of) {
    refill(bin_count, least >> shift & ~std::uint64_t{radix - 1}, shift, priority_of);
  }

 private:
  static constexpr unsigned digit_bits = 8;
  static constexpr unsigned radix = 1U << digit_bits;
  static constexpr unsigned bin_count = radix * (64 / digit_bits);
  // A mark is 0, a bin plus 1, or `taken`, with one flag.
  static constexpr Mark taken = bin_count + 1;
  static constexpr Mark was_released = 0x8000;

  /// Bins are lists of chunks, so that what one bin has emptied serves the next while in cache.
  struct Chunk {
    static constexpr unsigned capacity = 124;

    Chunk* next;
    std::uint32_t begin;
    std::uint32_t end;
    LocalIndex vertices[capacity];
  };
  struct Bin {
    Chunk* first;
    Chunk* last;
  };

  /// By the highest digit in which the key differs from the base.
  unsigned bin_of(std::uint64_t key) const {
    const unsigned level = (std::bit_width((key ^ base_) | 1) - 1) / digit_bits;
    return level * radix + (key >> level * digit_bits) % radix;
  }
  std::uint64_t first_key(unsigned bin) const {
    const unsigned low_bits = bin / radix * digit_bits;
    return (base_ >> low_bits >> digit_bits << digit_bits | bin % radix) << low_bits;
  }

  /// Empties the bins before `end_bin`, and adds their vertices again under a new base and shift.
  template <class PriorityOf>
  void refill(unsigned end_bin, std::uint64_t base, unsigned shift, PriorityOf priority_of) {
    moving_.clear();
    while (lowest_ < end_bin) {
      const std::size_t before = moving_.size();
      moving_.resize(before + Chunk::capacity);
      moving_.resize(before + take_from_lowest(&moving_[before], Chunk::capacity));
    }
    base_ = base;
    shift_ = shift;
    for (const LocalIndex v : moving_) {
      marks_[v] &= was_released;
      push(v, priority_of(v));
    }
  }

  Chunk* add_chunk(unsigned bin);
  unsigned take_from_lowest(LocalIndex* vertices, unsigned most);
  void drop_first_chunk();

  Mark* marks_ = nullptr;
  std::uint64_t base_ = 0;  // The key of bin 0.
  std::uint64_t size_ = 0;
  unsigned shift_ = 0;
  unsigned lowest_ = bin_count;  // The first bin that has an entry.
  std::array<Bin, bin_count> bins_{};
  std::array<std::uint64_t, bin_count / 64> filled_{};  // A bit for each bin.
  std::deque<Chunk> chunks_;
  Chunk* spare_ = nullptr;
  std::vector<LocalIndex> moving_;
};

}  // namespace brink::detail
