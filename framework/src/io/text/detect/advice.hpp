#pragma once

// The message for a table that could mean two things.

#include <span>
#include <string>
#include <vector>

#include "io/text/detect/sample.hpp"

namespace brink::io {

/// The options that select one reading.
struct Advice {
  std::string condition;  ///< Follows "If".
  std::string options;
};

/// Why a table is not read without more options.
struct Doubt {
  std::string cause;
  std::vector<Advice> advice = {};  ///< The likeliest reading first.
};

/// A line to append to a message: "If CONDITION, add: OPTIONS".
std::string advice_line(const Advice& advice);

/// The line of the first row, the cause, the first rows as they were split, and the advice.
std::string explain(const Doubt& doubt, std::span<const Row> rows);

}  // namespace brink::io
