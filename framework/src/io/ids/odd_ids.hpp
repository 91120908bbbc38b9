#pragma once

#include <string>

#include "io/ids/strings.hpp"

namespace brink::io {

/// Collective. Whether all ranks' names pass the test.
template <class Test>
bool all_pass(const Comm& comm, const Strings& names, Test test) {
  std::size_t passed = 0;
  while (passed < names.size() && test(names[passed])) ++passed;
  return !comm.any(passed < names.size());
}

/// Where the ids come from, for messages.
struct IdOrigin {
  std::string input;
  std::string first_name;        ///< The first id that is no plain integer, if any.
  std::string first_name_place;  ///< Its file and line.
};

/// Collective. Refuses ids that are names only because something happened to some numbers.
void refuse_damaged_numbers(const Comm& comm, const Strings& names, const IdOrigin& origin);

}  // namespace brink::io
