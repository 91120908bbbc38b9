#pragma once

#include <array>
#include <cstdint>
#include <cstring>

#include "brink/primitives/detail/cpu/crew.hpp"

namespace brink::detail {

struct ByteLanes {
  std::uint32_t lanes[8];
  std::uint32_t count;
};

inline constexpr auto lanes_of_byte = [] {
  std::array<ByteLanes, 256> table{};
  for (unsigned byte = 0; byte < table.size(); ++byte) {
    for (unsigned lane = 0; lane < 8; ++lane) {
      if ((byte >> lane & 1) != 0) table[byte].lanes[table[byte].count++] = lane;
    }
  }
  return table;
}();

/// One thread's way to append to a list that the whole crew fills. It reserves room once a batch.
template <class Index>
class ListWriter {
 public:
  BRINK_CREW_FUNCTION ListWriter(const Crew& crew, std::uint32_t* list, std::uint64_t* length)
      : crew_(crew), list_(list), length_(length) {}
  BRINK_CREW_FUNCTION ~ListWriter() { flush(); }
  ListWriter(const ListWriter&) = delete;
  ListWriter& operator=(const ListWriter&) = delete;

  BRINK_CREW_FUNCTION void append(Index value) {
    batch_[waiting_++] = value;
    if (waiting_ == batch_size) flush();
  }

  /// Appends `first + lane` for the set lanes. The whole group calls it.
  BRINK_CREW_FUNCTION void append(SubGroupMask lanes, Index first) {
    if (lanes.none()) return;
    if (waiting_ + word_bits >= batch_size) flush();
    // A byte's lanes go in as whole vectors, and the next byte's overwrite the spare elements.
    for (unsigned shift = 0; shift < word_bits; shift += 8) {
      const ByteLanes& set = lanes_of_byte[word_of(lanes) >> shift & 0xff];
      for (unsigned k = 0; k < 8; ++k) batch_[waiting_ + k] = first + shift + set.lanes[k];
      waiting_ += set.count;
    }
  }

 private:
  static constexpr unsigned batch_size = 512;

  BRINK_CREW_FUNCTION void flush() {
    if (waiting_ == 0) return;
    std::memcpy(list_ + crew_.fetch_add(length_, waiting_), batch_, waiting_ * sizeof(*batch_));
    waiting_ = 0;
  }

  const Crew& crew_;
  std::uint32_t* list_;
  std::uint64_t* length_;
  std::size_t waiting_ = 0;
  std::uint32_t batch_[batch_size];
};

}  // namespace brink::detail
