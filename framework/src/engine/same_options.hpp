#pragma once

// Ranks whose options differ would make different collective calls, so they add up a checksum.

#include "brink/engine/options.hpp"

namespace brink::detail {

inline std::uint64_t options_checksum(const TraverseOptions& options) {
  const auto rest =
      2 * static_cast<std::uint64_t>(options.direction) + (options.before_step ? 1 : 0);
  return scramble(scramble(options.max_steps) + 8 * std::uint64_t{options.pool_chunks} + rest);
}

inline void require_same_options(std::uint64_t sum, std::uint64_t own, int ranks) {
  if (sum != own * ranks) throw InputError("the ranks gave a traversal different options");
}

}  // namespace brink::detail
