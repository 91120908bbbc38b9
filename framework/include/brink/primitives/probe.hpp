#pragma once

#include <cstdint>

#include "brink/primitives/crew.hpp"

namespace brink {

inline constexpr std::uint32_t no_index = ~std::uint32_t{0};

/// Short lists of bit positions for 32 lanes: entry k of a lane is `entries[k * pitch + lane]`,
/// and `no_index` past the lane's last entry.
struct LaneLists {
  static constexpr unsigned most_depth = runs_on_host ? 8 : 4;

  const std::uint32_t* entries;
  std::uint64_t pitch;
  unsigned depth;
};

struct Probed {
  std::uint32_t found;      ///< Lanes with an entry whose bit is set.
  std::uint32_t undecided;  ///< Lanes with none, whose list filled the whole depth.
  std::uint32_t tests;      ///< Bits that this thread tested.
};

/// Finds, for each of `lanes`, its first entry whose bit is set, and leaves that in `hits`.
BRINK_CREW_FUNCTION Probed probe_lane_by_lane(const Crew& crew, LaneLists lists, Bitmap bits,
                                              SubGroupMask lanes,
                                              Crew::Lanes<std::uint32_t>& hits) {
  std::uint32_t tests = 0;
  const SubGroupMask found = group_ballot(crew, lanes, [&](unsigned lane) {
    std::uint32_t entries[LaneLists::most_depth];
    bool set[LaneLists::most_depth];
    // The first entry usually decides. The others are fetched together, to wait for memory once.
    const auto fetch = [&](unsigned first, unsigned end) {
      for (unsigned k = first; k < end; ++k) {
        entries[k] = k < lists.depth ? lists.entries[k * lists.pitch + lane] : no_index;
      }
      for (unsigned k = first; k < end; ++k)
        set[k] = entries[k] != no_index && bits.test(entries[k]);
    };
    fetch(0, 1);
    for (unsigned k = 0; k < LaneLists::most_depth; ++k) {
      if (k == lists.depth) break;
      if (k == 1) fetch(1, LaneLists::most_depth);
      hits[lane] = entries[k];
      if (entries[k] == no_index) break;
      ++tests;
      if (set[k]) return true;
    }
    return false;
  });
  const SubGroupMask undecided =
      group_ballot(crew, lanes & ~found, [&](unsigned lane) { return hits[lane] != no_index; });
  return {word_of(found), word_of(undecided), tests};
}

namespace detail {

using VectorProbe = Probed (*)(const LaneLists& lists, const std::uint32_t* words,
                               std::uint32_t lanes, std::uint32_t* hits);

/// The versions that this processor can run, widest first. One binary serves old and new ones.
std::vector<VectorProbe> vector_probes();

/// The first of those, or null.
extern const VectorProbe best_vector_probe;

}  // namespace detail

/// As `probe_lane_by_lane`, with vector gathers and compares where a CPU has them.
BRINK_CREW_FUNCTION Probed probe(const Crew& crew, const LaneLists& lists, Bitmap bits,
                                 SubGroupMask lanes, Crew::Lanes<std::uint32_t>& hits) {
#ifndef KOKKOS_ENABLE_CUDA
  if (detail::best_vector_probe != nullptr) {
    return detail::best_vector_probe(lists, bits.words(), word_of(lanes), hits.values);
  }
#endif
  return probe_lane_by_lane(crew, lists, bits, lanes, hits);
}

}  // namespace brink
