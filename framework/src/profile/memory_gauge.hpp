#pragma once

#include <cstdint>
#include <fstream>

namespace brink::detail {

/// Reads the resident memory of this process, at the cost of a few system calls.
class MemoryGauge {
 public:
  /// The peak since the last sample if that set a record for the process, or else the present use.
  std::uint64_t sample();

 private:
  std::ifstream statm_{"/proc/self/statm"};
  std::uint64_t record_ = 0;
};

}  // namespace brink::detail
