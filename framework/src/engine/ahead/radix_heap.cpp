#include "brink/engine/detail/ahead/radix_heap.hpp"

namespace brink::detail {

void RadixHeap::reset(Mark* marks, unsigned shift) {
  while (lowest_ < bin_count) drop_first_chunk();
  marks_ = marks;
  shift_ = shift;
  base_ = size_ = 0;
}

RadixHeap::Chunk* RadixHeap::add_chunk(unsigned bin) {
  Chunk* const chunk =
      spare_ != nullptr ? std::exchange(spare_, spare_->next) : &chunks_.emplace_back();
  chunk->next = nullptr;
  chunk->begin = chunk->end = 0;
  auto& [first, last] = bins_[bin];
  (last != nullptr ? last->next : first) = chunk;
  filled_[bin / 64] |= std::uint64_t{1} << bin % 64;
  lowest_ = min(lowest_, bin);
  return last = chunk;
}

/// Looks at no more than one chunk.
unsigned RadixHeap::take_from_lowest(LocalIndex* vertices, unsigned most) {
  Chunk& chunk = *bins_[lowest_].first;
  Mark* const marks = marks_;
  const unsigned here = lowest_ + 1;
  const unsigned end = min(chunk.end, chunk.begin + most);
  unsigned count = 0;
  // Which entries are stale cannot be predicted, so there is no branch on it.
  for (unsigned i = chunk.begin; i < end; ++i) {
    const LocalIndex v = vertices[count] = chunk.vertices[i];
    const unsigned is_here = (marks[v] & ~was_released) == here;
    marks[v] += is_here * (taken - here);
    count += is_here;
  }
  size_ -= count;
  chunk.begin = end;
  if (end == chunk.end) drop_first_chunk();
  return count;
}

void RadixHeap::drop_first_chunk() {
  Bin& bin = bins_[lowest_];
  Chunk* const chunk = std::exchange(bin.first, bin.first->next);
  chunk->next = std::exchange(spare_, chunk);
  if (bin.first != nullptr) return;
  bin.last = nullptr;
  std::size_t word = lowest_ / 64;
  filled_[word] &= filled_[word] - 1;
  while (word < filled_.size() && filled_[word] == 0) ++word;
  lowest_ = word == filled_.size() ? bin_count : 64 * word + std::countr_zero(filled_[word]);
}

}  // namespace brink::detail
