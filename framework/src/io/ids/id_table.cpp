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

/// For each length, the bits of a slot that hold a key's bytes.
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

inline IdTable::Probe IdTable::probe_for(std::string_view key) {
  const char* at = key.data();
  const std::size_t length = key.size();
  Slot slot;
  if (length > longest_inline) {
    const std::uint64_t hash = XXH3_64bits(at, length);
    slot.tail = static_cast<std::uint32_t>(hash) | long_mark;
    return {slot, hash};
  }
  // Masks take the place of branches, which lengths around 8 would keep mispredicting.
  slot.head = load<std::uint64_t>(at) & inline_masks[length].head;
  slot.tail = (load<std::uint32_t>(at + 8) & inline_masks[length].tail) | (length + 1) << 24;
  return {slot, mixed(slot.head, slot.tail)};
}

inline std::uint32_t IdTable::find_or_add(std::string_view key, const Probe& probe) {
  const bool is_long = key.size() > longest_inline;
  for (std::size_t at = probe.hash >> shift_;; at = (at + 1) & (slots_.size() - 1)) {
    Slot& slot = slots_[at];
    if (slot.tail == probe.slot.tail) {
      if (is_long ? key == std::string_view(keys_.bytes.data() + (slot.head >> length_bits),
                                            slot.head % (1U << length_bits))
                  : slot.head == probe.slot.head) {
        return slot.index;
      }
    } else if (slot.tail == 0) {
      slot = probe.slot;
      if (is_long) slot.head = keys_.bytes.size() << length_bits | key.size();
      slot.index = keys_.size();
      keys_.push_back(key);
      return slot.index;
    }
  }
}

void IdTable::make_room(std::size_t keys) {
  if (keys * 8 <= slots_.size() * 5) return;
  if (keys >> 32 != 0) throw InputError("one rank meets more than 2^32 ids: use more ranks");
  const std::vector<Slot> old = std::exchange(slots_, {});
  const std::size_t size = std::bit_ceil(keys * 8 / 5 + 1);
  reserve_huge(slots_, size);
  slots_.resize(size);
  shift_ = std::countl_zero(size) + 1;
  for (const Slot& slot : old) {
    if (slot.tail == 0) continue;
    const bool is_long = (slot.tail & long_mark) != 0;
    std::size_t at =
        (is_long ? probe_for(keys_[slot.index]).hash : mixed(slot.head, slot.tail)) >> shift_;
    while (slots_[at].tail != 0) at = (at + 1) & (size - 1);
    slots_[at] = slot;
  }
}

void IdTable::intern(std::span<const std::string_view> keys, std::uint32_t* indices) {
  make_room(keys_.size() + keys.size());
  std::array<Probe, batch_size> probes;
  bool has_long = false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    probes[i] = probe_for(keys[i]);
    has_long |= keys[i].size() > longest_inline;
    __builtin_prefetch(&slots_[probes[i].hash >> shift_]);
  }
  for (std::size_t i = 0; has_long && i < keys.size(); ++i) {
    const Slot& slot = slots_[probes[i].hash >> shift_];
    if (keys[i].size() <= longest_inline || slot.tail != probes[i].slot.tail) continue;
    __builtin_prefetch(keys_.bytes.data() + (slot.head >> length_bits));
  }
  for (std::size_t i = 0; i < keys.size(); ++i) indices[i] = find_or_add(keys[i], probes[i]);
}

Strings IdTable::take_keys() { return std::exchange(*this, {}).keys_; }

}  // namespace brink::io
