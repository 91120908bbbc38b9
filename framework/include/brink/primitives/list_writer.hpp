#pragma once

#include <cstdint>
#include <cstring>

#include "brink/primitives/crew.hpp"

namespace brink {

/// One thread's way to append to a list that the whole crew fills. A warp reserves room once for
/// its ballot, and a CPU thread once for a batch.
class ListWriter {
 public:
  BRINK_CREW_FUNCTION ListWriter(const Crew& crew, std::uint32_t* list, std::uint64_t* length)
      : crew_(crew), list_(list), length_(length) {}
  BRINK_CREW_FUNCTION ~ListWriter() { flush(); }
  ListWriter(const ListWriter&) = delete;
  ListWriter& operator=(const ListWriter&) = delete;

  BRINK_CREW_FUNCTION void append(std::uint32_t value) {
    if constexpr (Crew::group_size == 1) {
      batch_[waiting_++] = value;
      if (waiting_ == batch_size) flush();
    } else {
      const SubGroupMask writers = crew_.converged();
      const unsigned first = writers.find_low();
      std::uint32_t start = 0;
      if (crew_.lane() == first) start = crew_.fetch_add(length_, writers.count());
      list_[crew_.value_in_lane(start, first, writers) + writers.count_below(crew_.lane())] = value;
    }
  }

  /// Appends `first + lane` for the set lanes. A whole group calls it together.
  BRINK_CREW_FUNCTION void append(SubGroupMask lanes, std::uint32_t first) {
    if (lanes.none()) return;
    if constexpr (Crew::group_size == 1) {
      if (waiting_ + word_bits >= batch_size) flush();
      crew_.list_lanes(lanes, first, batch_ + waiting_);
      waiting_ += lanes.count();
    } else {
      const std::uint32_t start = crew_.lane() == 0 ? crew_.fetch_add(length_, lanes.count()) : 0;
      crew_.list_lanes(lanes, first, list_ + crew_.value_in_lane(start, 0));
    }
  }

 private:
  static constexpr unsigned batch_size = Crew::group_size == 1 ? 512 : 1;

  BRINK_CREW_FUNCTION void flush() {
    if constexpr (Crew::group_size == 1) {
      if (waiting_ == 0) return;
      std::memcpy(list_ + crew_.fetch_add(length_, waiting_), batch_, waiting_ * sizeof(*batch_));
      waiting_ = 0;
    }
  }

  const Crew& crew_;
  std::uint32_t* list_;
  std::uint64_t* length_;
  std::size_t waiting_ = 0;
  std::uint32_t batch_[batch_size];
};

}  // namespace brink
