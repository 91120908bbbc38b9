#pragma once

// Refusals of options that an input cannot take. Sources that nvcc compiles include this, so it
// does without fmt, whose checked format strings nvcc rejects.

#include <string>
#include <string_view>

#include "brink/comm/error.hpp"
#include "brink/io/read.hpp"

namespace brink::io {

/// For an input that is no table, and so has no columns.
inline void refuse_chosen_columns(std::string_view input, const ReadOptions& options) {
  if ((options.source_column + options.target_column + options.weight_column).empty()) return;
  throw InputError(std::string(input) + ": only an edge list has columns to choose from");
}

/// For an input that declares its vertices.
inline void refuse_vertex_list(std::string_view input, const ReadOptions& options) {
  if (options.vertices.empty()) return;
  throw InputError(std::string(input) + ": it declares its own vertices: leave out --vertices");
}

}  // namespace brink::io
