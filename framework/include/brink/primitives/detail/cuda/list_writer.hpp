#pragma once

#include <cstdint>

#include "brink/primitives/detail/cuda/crew.hpp"

namespace brink::detail {

/// One thread's way to append to a list that the whole crew fills. The lanes of a warp that append
/// together reserve their room with one atomic addition.
template <class Index>
class ListWriter {
 public:
  BRINK_CREW_FUNCTION ListWriter(const Crew& crew, std::uint32_t* list, std::uint64_t* length)
      : crew_(crew), list_(list), length_(length) {}

  BRINK_CREW_FUNCTION void append(Index value) {
    const SubGroupMask writers = word_mask(__activemask());
    const unsigned first = writers.find_low();
    std::uint32_t start = 0;
    if (crew_.lane() == first) start = crew_.fetch_add(length_, writers.count());
    list_[crew_.value_in_lane(start, first, writers) + writers.count_below(crew_.lane())] = value;
  }

  /// Appends `first + lane` for the set lanes. The whole group calls it.
  BRINK_CREW_FUNCTION void append(SubGroupMask lanes, Index first) {
    if (lanes.none()) return;
    const std::uint32_t start =
        crew_.broadcast([&]() -> std::uint32_t { return crew_.fetch_add(length_, lanes.count()); });
    crew_.for_each_lane(
        lanes, [&](unsigned lane) { list_[start + lanes.count_below(lane)] = first + lane; });
  }

 private:
  const Crew& crew_;
  std::uint32_t* list_;
  std::uint64_t* length_;
};

}  // namespace brink::detail
