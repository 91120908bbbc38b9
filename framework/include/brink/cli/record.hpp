#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace brink {

/// Named facts in order, to print as text or as a JSON object. Keys are in snake case.
struct Record {
  using Value = std::variant<bool, std::uint64_t, double, std::string, std::vector<std::string>,
                             std::vector<Record>, std::int64_t, std::nullptr_t>;

  std::vector<std::pair<std::string, Value>> fields;

  /// Replaces the key's value, or adds it at the end.
  Record& set(const std::string& key, Value value);
  /// A whole number of any type stays exact.
  template <std::integral T>
  Record& set(const std::string& key, T value) {
    using Wide = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
    return set(key, Value(std::conditional_t<std::is_same_v<T, bool>, bool, Wide>{value}));
  }
  /// Adds to the list under the key.
  void append(const std::string& key, Record item);
};

}  // namespace brink
