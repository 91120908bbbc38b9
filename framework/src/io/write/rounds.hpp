#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "brink/comm/detail/rank_buckets.hpp"

namespace brink::io {

/// Goes through all ranks' rows, in the order of the ranks, a bounded batch a rank at a time. So
/// every rank has work in each round, and appending the rounds gives one order at any rank count.
class Rounds {
 public:
  /// Collective.
  Rounds(const Comm& comm, std::uint64_t my_rows)
      : comm_(comm),
        batch_(std::clamp((1 << 21) / comm.size(), 1 << 8, 1 << 15)),
        first_(comm.sum_before(my_rows)),
        end_(first_ + my_rows),
        total_(comm.sum(my_rows)) {}

  bool more() const { return start_ < total_; }
  void advance() { start_ += batch_ * comm_.size(); }

  /// The rows of this rank that belong to the present round.
  std::size_t offset() const { return local(0); }
  std::size_t count() const { return local(comm_.size()) - local(0); }

  /// Collective. Takes a value for each of those rows, and returns this rank's batch.
  template <class T>
  std::vector<T> scatter(std::span<const T> values) const {
    return detail::all_to_all<T>(comm_,
                                 [&](int rank) {
                                   return values.subspan(local(rank) - offset(),
                                                         local(rank + 1) - local(rank));
                                 })
        .items;
  }

 private:
  std::size_t local(int rank) const {
    return std::clamp(start_ + rank * batch_, first_, end_) - first_;
  }

  const Comm& comm_;
  std::uint64_t batch_;
  std::uint64_t first_;
  std::uint64_t end_;
  std::uint64_t total_;
  std::uint64_t start_ = 0;
};

}  // namespace brink::io
