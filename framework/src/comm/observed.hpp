#pragma once

#include <mpi.h>

#include <cstdint>

#include "brink/comm/traffic.hpp"

namespace brink::detail {

/// Shows one collective operation to the traffic observer, if there is one.
class ObservedCollective {
 public:
  explicit ObservedCollective(MPI_Comm comm);
  ~ObservedCollective();
  ObservedCollective(const ObservedCollective&) = delete;
  ObservedCollective& operator=(const ObservedCollective&) = delete;

 private:
  TrafficObserver* observer_;
};

void count_sent(int peer, std::uint64_t bytes);

}  // namespace brink::detail
