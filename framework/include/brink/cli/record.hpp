#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace brink {

/// Named facts in order, to print as text or as a JSON object. Keys are in snake case.
struct Record {
  using Value = std::variant<bool, std::uint64_t, double, std::string, std::vector<std::string>,
                             std::vector<Record>>;

  std::vector<std::pair<std::string, Value>> fields;

  /// Replaces the key's value, or adds it at the end.
  Record& set(const std::string& key, Value value);
  /// Adds to the list under the key.
  void append(const std::string& key, Record item);
};

}  // namespace brink
