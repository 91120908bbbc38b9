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
  static constexpr std::size_t batch_size = 1024;

  /// So many bytes from the start of each key must be readable, however short the key is.
  static constexpr std::size_t padding = 12;

  /// Takes at most `batch_size` keys.
  void intern(std::span<const std::string_view> keys, std::uint32_t* indices);

  const Strings& keys() const { return keys_; }

  /// The strings by index. Leaves the table empty.
  Strings take_keys();

 private:
  /// A key as the table holds it. A short one lies in `head` and `tail`, so that finding it touches
  /// one cache line. A longer one has its place and length in `head`, and bits of its hash in
  /// `tail`.
  struct Entry {
    std::uint64_t head;
    std::uint32_t tail;  // Never 0.
    std::uint32_t bucket;
  };

  /// One cache line of entries, filled from the first. Those that do not fit go in the next bucket.
  struct alignas(64) Bucket {
    static constexpr unsigned size = 4;

    std::uint64_t heads[size];
    std::uint32_t tails[size];
    std::uint32_t indices[size];
  };

  Entry entry_for(std::string_view key) const;
  void prefetch_long_key(const Entry& entry) const;
  std::uint32_t find_short(std::string_view key, const Entry& entry);
  std::uint32_t find_or_add(std::string_view key, Entry entry);
  void insert(const Entry& entry, std::uint32_t index);
  void make_room(std::size_t keys);

  std::vector<Bucket> buckets_;
  int shift_ = 0;  // A hash's top bits pick the bucket.
  Strings keys_;
};

}  // namespace brink::io
