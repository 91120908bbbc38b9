#pragma once

#include <algorithm>
#include <cstdint>

namespace brink::detail {

/// The range [0, total) cut into one consecutive share a rank. The last shares may be empty.
class EvenSplit {
 public:
  EvenSplit(std::uint64_t total, int ranks)
      : total_(total), share_(std::max<std::uint64_t>((total + ranks - 1) / ranks, 1)) {}

  std::uint64_t begin(int rank) const { return std::min(total_, share_ * rank); }
  std::uint64_t end(int rank) const { return begin(rank + 1); }
  std::uint64_t size(int rank) const { return end(rank) - begin(rank); }
  int home(std::uint64_t index) const { return static_cast<int>(index / share_); }

 private:
  std::uint64_t total_;
  std::uint64_t share_;
};

}  // namespace brink::detail
