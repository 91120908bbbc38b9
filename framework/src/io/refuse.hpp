#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "brink/comm/error.hpp"
#include "brink/io/read.hpp"

namespace brink::io {

/// Throws the InputError "FILE: cause".
template <class... Args>
[[noreturn]] void refuse(std::string_view file, fmt::format_string<Args...> cause, Args&&... args) {
  throw InputError(fmt::format("{}: {}", file, fmt::format(cause, std::forward<Args>(args)...)));
}

/// A fault found by code that does not know which line of which file it is looking at.
struct BadLine : std::runtime_error {
  template <class... Args>
  explicit BadLine(fmt::format_string<Args...> cause, Args&&... args)
      : std::runtime_error(fmt::format(cause, std::forward<Args>(args)...)) {}

  [[noreturn]] void refuse_at(std::string_view file, std::uint64_t line) const {
    refuse(file, "line {}: {}", line, what());
  }
};

/// For an input that is no table, and so has no columns.
inline void refuse_chosen_columns(std::string_view input, const ReadOptions& options) {
  if (!(options.source_column + options.target_column + options.weight_column).empty()) {
    refuse(input, "only an edge list has columns to choose from");
  }
}

/// For an input that declares its vertices.
inline void refuse_vertex_list(std::string_view input, const ReadOptions& options) {
  if (!options.vertices.empty())
    refuse(input, "it declares its own vertices: leave out --vertices");
}

/// Text from a file as a message may show it: short, in quotes, and with no control character.
std::string shown(std::string_view text);

}  // namespace brink::io
