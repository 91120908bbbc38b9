#pragma once

#include <cmath>
#include <optional>
#include <string_view>

#include "io/text/layout.hpp"

namespace brink::io {

inline bool is_non_negative(double weight) { return weight >= 0 && std::isfinite(weight); }

/// Whether the cell is a number with `mark` in it, at a place that is not between thousands.
bool shows_decimal_mark(std::string_view cell, char mark);

bool looks_like_weight(std::string_view cell);

/// Throws BadLine unless the cell is a number that `policy` allows.
double parse_weight(std::string_view cell, const Layout& layout, Weights policy);

/// The value for `key` in a Python dictionary such as {'weight': 2}.
std::optional<std::string_view> find_attribute(std::string_view dictionary, std::string_view key);

}  // namespace brink::io
