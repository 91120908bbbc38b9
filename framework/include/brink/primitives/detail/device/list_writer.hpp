#pragma once

#include <cstdint>

#include "brink/primitives/detail/backend.hpp"

#ifdef BRINK_BACKEND_CUDA
#include "brink/primitives/detail/cuda/crew.hpp"
#else
#include "brink/primitives/detail/portable/crew.hpp"
#endif

namespace brink::detail {

/// One thread's way to append to a list that the whole crew fills.
template <class Index>
class ListWriter {
 public:
  BRINK_CREW_FUNCTION ListWriter(const Crew& crew, std::uint32_t* list, std::uint64_t* length)
      : crew_(crew), list_(list), length_(length) {}

  BRINK_CREW_FUNCTION void append(Index value) { list_[crew_.next_in_crew(length_)] = value; }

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
