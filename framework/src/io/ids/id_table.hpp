#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "io/ids/strings.hpp"

namespace brink::io {

/// Numbers the distinct strings that one thread meets, in the order of first sight.
class IdTable {
 public:
  /// Callers gather about this many strings, so that their cache misses overlap.
  static constexpr std::size_t batch_size = 256;

  /// So many bytes from the start of each key must be readable, however short the key is.
  static constexpr std::size_t padding = 12;

  /// Takes at most `batch_size` keys.
  void intern(std::span<const std::string_view> keys, std::uint32_t* indices);

  const Strings& keys() const { return keys_; }

  /// The strings by index. Leaves the table empty.
  Strings take_keys();

 private:
  /// A short key lies in `head` and `tail`, so that finding it touches one cache line. A longer
  /// one has its place and length in `head`, and bits of its hash in `tail`.
  struct Slot {
    std::uint64_t head = 0;
    std::uint32_t tail = 0;  // Never 0 in a used slot.
    std::uint32_t index = 0;
  };
  struct Probe {
    Slot slot;
    std::uint64_t hash;
  };

  static Probe probe_for(std::string_view key);
  std::uint32_t find_or_add(std::string_view key, const Probe& probe);
  void make_room(std::size_t keys);

  std::vector<Slot> slots_;
  int shift_ = 0;  // A hash's top bits pick the slot.
  Strings keys_;
};

}  // namespace brink::io
