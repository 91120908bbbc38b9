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
  const BodyTotals* totals = nullptr;

  std::string_view heading(std::size_t column) const {
    return column < names.size() ? std::string_view(names[column]) : "";
  }
};

struct EndsDoubt {
  Doubt doubt;
  std::vector<Ends> choices = {};  ///< The columns to advise, the likeliest first.
};

using Finding = std::optional<EndsDoubt>;

/// The first sign that the guess is wrong, if any.
Finding find_doubt(const EndsGuess& guess);

}  // namespace brink::io
