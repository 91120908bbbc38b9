#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "io/ids/share.hpp"

namespace brink::io {

/// Collective. Whether all ranks' names pass the test.
template <class Test>
bool all_pass(const Comm& comm, std::span<const KeyedBlocks> parts, Test test) {
  const auto has_failure = [&](const KeyedBlocks& part) {
    std::size_t passed = 0;
    while (passed < part.keys.size() && test(part.keys[passed])) ++passed;
    return passed < part.keys.size();
  };
  return !comm.any(std::ranges::any_of(parts, has_failure));
}

/// Where the ids come from, for messages.
struct IdOrigin {
  std::string input;
  std::string first_name;        ///< The first id that is no plain integer, if any.
  std::string first_name_place;  ///< Its file and line.
};

/// Collective. Refuses ids that are names only because something happened to some numbers.
void refuse_damaged_numbers(const Comm& comm, std::span<const KeyedBlocks> names,
                            const IdOrigin& origin);

}  // namespace brink::io
