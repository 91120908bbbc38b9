#include "io/ids/id_table.hpp"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "brink/comm/error.hpp"
#include "io/pages.hpp"

namespace brink::io {
namespace {

constexpr std::size_t longest_inline = 11;
constexpr std::uint32_t long_mark = 1U << 31;
constexpr int length_bits = 24;  // More than the longest line has.

struct InlineMask {
  std::uint64_t head = 0;
  std::uint32_t tail = 0;
};

/// For each length, the bits of an entry that hold a key's bytes.
constexpr auto inline_masks = [] {
  std::array<InlineMask, longest_inline + 1> masks{};
  for (std::size_t length = 1; length <= longest_inline; ++length) {
    masks[length] = masks[length - 1];
    if (length <= 8) masks[length].head |= std::uint64_t{0xFF} << 8 * (length - 1);
    if (length > 8) masks[length].tail |= 0xFFU << 8 * (length - 9);
  }
  return masks;
}();

template <class Word>
std::uint64_t load(const char* at) {
  Word word;
  std::memcpy(&word, at, sizeof word);
  return word;
}

std::uint64_t mixed(std::uint64_t head, std::uint64_t tail) {
  const std::uint64_t first = (head ^ head >> 32) * 0x9E3779B97F4A7C15 + tail;
  return (first ^ first >> 29) * 0xBF58476D1CE4E5B9;
}

}  // namespace

inline IdTable::Entry IdTable::entry_for(std::string_view key) const {
  const char* at = key.data();
  const std::size_t length = key.size();
  if (length > longest_inline) {
    const std::uint64_t hash = XXH3_64bits(at, length);
    return {0, static_cast<std::uint32_t>(hash) | long_mark,
            static_cast<std::uint32_t>(hash >> shift_)};
  }
  // Masks take the place of branches, which lengths around 8 would keep mispredicting.
  const std::uint64_t head = load<std::uint64_t>(at) & inline_masks[length].head;
  const std::uint32_t tail =
      (load<std::uint32_t>(at + 8) & inline_masks[length].tail) | (length + 1) << 24;
  return {head, tail, static_cast<std::uint32_t>(mixed(head, tail) >> shift_)};
}

inline void IdTable::prefetch_long_key(const Entry& entry) const {
  const Bucket& bucket = buckets_[entry.bucket];
  std::uint64_t head = 0;
  for (unsigned k = 0; k < Bucket::size; ++k) {
    head |= bucket.heads[k] & -std::uint64_t{bucket.tails[k] == entry.tail};
  }
  __builtin_prefetch(keys_.bytes.data() + (head >> length_bits));
}

/// Compares the whole bucket at once, since a branch on each entry would often be mispredicted.
inline std::uint32_t IdTable::find_short(std::string_view key, const Entry& entry) {
  const Bucket& bucket = buckets_[entry.bucket];
  unsigned matches = 0;
  for (unsigned k = 0; k < Bucket::size; ++k) {
    matches |= unsigned{((bucket.heads[k] ^ entry.head) | (bucket.tails[k] ^ entry.tail)) == 0}
               << k;
  }
  return matches != 0 ? bucket.indices[std::countr_zero(matches)] : find_or_add(key, entry);
}

std::uint32_t IdTable::find_or_add(std::string_view key, Entry entry) {
  const bool is_long = key.size() > longest_inline;
  const auto is_key = [&](std::uint64_t head) {
    if (!is_long) return head == entry.head;
    return key ==
           std::string_view(keys_.bytes.data() + (head >> length_bits), head % (1U << length_bits));
  };
  for (;; entry.bucket = (entry.bucket + 1) & (buckets_.size() - 1)) {
    const Bucket& bucket = buckets_[entry.bucket];
    for (unsigned k = 0; k < Bucket::size; ++k) {
      if (bucket.tails[k] == entry.tail && is_key(bucket.heads[k])) return bucket.indices[k];
    }
    if (bucket.tails[Bucket::size - 1] == 0) break;
  }
  if (is_long) entry.head = keys_.bytes.size() << length_bits | key.size();
  insert(entry, keys_.size());
  keys_.push_back(key);
  return keys_.size() - 1;
}

void IdTable::insert(const Entry& entry, std::uint32_t index) {
  std::size_t at = entry.bucket;
  while (buckets_[at].tails[Bucket::size - 1] != 0) at = (at + 1) & (buckets_.size() - 1);
  Bucket& bucket = buckets_[at];
  const auto k = std::ranges::count_if(bucket.tails, [](std::uint32_t tail) { return tail != 0; });
  bucket.heads[k] = entry.head;
  bucket.tails[k] = entry.tail;
  bucket.indices[k] = index;
}

void IdTable::make_room(std::size_t keys) {
  // At most five eighths of the entries are in use, so that few keys overflow their bucket.
  const std::size_t needed = keys * 8 / (5 * Bucket::size) + 2;
  if (needed <= buckets_.size()) return;
  if (keys >> 32 != 0) throw InputError("one rank meets more than 2^32 ids: use more ranks");
  const std::vector<Bucket> old = std::exchange(buckets_, {});
  reserve_huge(buckets_, std::bit_ceil(needed));
  buckets_.resize(std::bit_ceil(needed));
  shift_ = std::countl_zero(buckets_.size()) + 1;
  for (const auto& [heads, tails, indices] : old) {
    for (unsigned k = 0; k < Bucket::size && tails[k] != 0; ++k) {
      const std::uint32_t bucket = (tails[k] & long_mark) != 0
                                       ? entry_for(keys_[indices[k]]).bucket
                                       : mixed(heads[k], tails[k]) >> shift_;
      insert({heads[k], tails[k], bucket}, indices[k]);
    }
  }
}

/// A pipeline: while one key is looked up, the buckets of later ones are on their way from memory.
void IdTable::intern(std::span<const std::string_view> keys, std::uint32_t* indices) {
  constexpr std::size_t lookahead = 64;
  make_room(keys_.size() + keys.size());
  std::array<Entry, batch_size> entries;
  const auto start = [&](std::size_t i) {
    entries[i] = entry_for(keys[i]);
    __builtin_prefetch(&buckets_[entries[i].bucket]);
  };
  for (std::size_t i = 0; i < std::min(lookahead, keys.size()); ++i) start(i);
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (i + lookahead < keys.size()) start(i + lookahead);
    if (keys[i].size() <= longest_inline) {
      indices[i] = find_short(keys[i], entries[i]);
      continue;
    }
    if (i + lookahead / 2 < keys.size()) prefetch_long_key(entries[i + lookahead / 2]);
    indices[i] = find_or_add(keys[i], entries[i]);
  }
}

Strings IdTable::take_keys() { return std::exchange(*this, {}).keys_; }

}  // namespace brink::io
