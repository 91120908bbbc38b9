#pragma once

// Checks a choice of the two ends against the data.

#include <optional>

#include "io/text/detect/advice.hpp"
#include "io/text/detect/column_names.hpp"
#include "io/text/text_format.hpp"

namespace brink::io {

/// What a choice of ends rests on. Stronger evidence needs fewer checks.
enum class Evidence { position, earlier_shard, names, options };

struct EndsGuess {
  Columns data;       ///< The rows below the header.
  ColumnNames names;  ///< Empty if there is no header.
  Ends ends;
  Evidence evidence;
  const EdgeTable* earlier;  ///< Of an earlier shard, if any.
};

struct EndsDoubt {
  Doubt doubt;
  std::vector<Ends> choices = {};  ///< The columns to advise, the likeliest first.
};

/// The first sign that the guess is wrong, if any.
std::optional<EndsDoubt> find_doubt(const EndsGuess& guess);

}  // namespace brink::io
