#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "brink/comm/error.hpp"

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

/// Text from a file as a message may show it: short, in quotes, and with no control character.
std::string shown(std::string_view text);

}  // namespace brink::io
