#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "brink/comm/comm.hpp"

namespace brink::io {

/// Many strings in two arrays.
struct Strings {
  std::vector<char> bytes;
  std::vector<std::uint64_t> starts{0};  ///< One a string, and the end.

  std::size_t size() const { return starts.size() - 1; }
  std::string_view operator[](std::size_t i) const {
    return {bytes.data() + starts[i], starts[i + 1] - starts[i]};
  }
  void push_back(std::string_view text) {
    bytes.insert(bytes.end(), text.begin(), text.end());
    starts.push_back(bytes.size());
  }
  void clear() {
    bytes.clear();
    starts.resize(1);
  }

  /// For sorted strings: how many are at most `text`.
  std::size_t count_up_to(std::string_view text) const;
};

/// Strings grouped by the rank that they go to or came from.
struct StringBuckets {
  Strings items;
  std::vector<std::size_t> starts;  ///< One a rank, and the end.
};

/// Collective.
StringBuckets all_to_all(const Comm& comm, const StringBuckets& outgoing);
/// Collective. Every rank's strings, in the order of the ranks.
Strings share_strings(const Comm& comm, const Strings& mine);

}  // namespace brink::io
