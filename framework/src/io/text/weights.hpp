#pragma once

#include <cmath>
#include <optional>
#include <string_view>

#include "brink/io/read.hpp"

namespace brink::io {

/// Unknown where semicolons suggest a comma, but no weight in the first rows shows either.
enum class DecimalMark { point, comma, unknown };

inline bool is_non_negative(double weight) { return weight >= 0 && std::isfinite(weight); }

/// Whether the cell is a number with `mark` in it, at a place that is not between thousands.
bool shows_decimal_mark(std::string_view cell, char mark);

bool looks_like_weight(std::string_view cell);

/// Throws BadLine unless the cell is a number that `policy` allows.
double parse_weight(std::string_view cell, Weights policy, DecimalMark mark = DecimalMark::point);

/// The value for `key` in a Python dictionary such as {'weight': 2}. Throws BadLine if it is none.
std::optional<std::string_view> find_attribute(std::string_view dictionary, std::string_view key);

/// Whether the cell is such a dictionary, and has `key`.
bool has_attribute(std::string_view cell, std::string_view key);

}  // namespace brink::io
