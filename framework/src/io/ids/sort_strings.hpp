#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "io/ids/strings.hpp"

namespace brink::io {

struct DistinctStrings {
  Strings sorted;                                  ///< In bytewise order, each once.
  std::vector<std::vector<std::uint32_t>> places;  ///< Where in `sorted` each list's strings are.
};

/// Merges the strings of all `lists`, by a sample sort on `threads` threads.
DistinctStrings sort_distinct(std::span<const Strings> lists, int threads);

}  // namespace brink::io
