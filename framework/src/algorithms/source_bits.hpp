#pragma once

#include <array>
#include <cstdint>

#include "brink/algorithms/sweep.hpp"
#include "brink/primitives/detail/atomics.hpp"

namespace brink::detail {

/// A bit for each source of a sweep, in one cache line.
struct SourceBits {
  static constexpr unsigned word_count = Sweeper::sources_per_sweep / 64;
  std::uint64_t words[word_count];

  KOKKOS_FUNCTION void set(unsigned source) {
    words[source / 64] |= std::uint64_t{1} << source % 64;
  }

  KOKKOS_FUNCTION SourceBits operator|(const SourceBits& other) const {
    SourceBits both;
    for (unsigned i = 0; i < word_count; ++i) both.words[i] = words[i] | other.words[i];
    return both;
  }
  KOKKOS_FUNCTION SourceBits without(const SourceBits& other) const {
    SourceBits rest;
    for (unsigned i = 0; i < word_count; ++i) rest.words[i] = words[i] & ~other.words[i];
    return rest;
  }
  KOKKOS_FUNCTION bool any() const {
    std::uint64_t folded = 0;
    for (const std::uint64_t word : words) folded |= word;
    return folded != 0;
  }
};

/// For each source, how many of this rank's `vertices` have its bit. It adds eight bits at a time,
/// in the bytes of a word, over runs too short for a byte to overflow.
inline std::vector<std::uint64_t> count_by_source(const VertexSet& vertices,
                                                  const VertexArray<SourceBits>& array) {
  constexpr std::uint64_t run = 255;
  constexpr unsigned words = SourceBits::word_count;
  const VertexSet::Members members = vertices.members();
  const SourceBits* const bits = array.view().data();
  const auto counts = filled<std::uint64_t>("brink::source_counts", Sweeper::sources_per_sweep, 0);
  const Atomics atomics;
  for_each_index(
      "brink::count_by_source", divide_up(members.size, run) * words,
      KOKKOS_LAMBDA(std::uint64_t item) {
        const std::uint64_t word = item % words;
        const std::uint64_t end = min<std::uint64_t>(members.size, (item / words + 1) * run);
        std::uint64_t bytes[8] = {};
        for (std::uint64_t i = item / words * run; i < end; ++i) {
          const std::uint64_t sources = bits[members[i]].words[word];
          for (unsigned bit = 0; bit < 8; ++bit) bytes[bit] += sources >> bit & 0x0101010101010101;
        }
        for (unsigned source = 0; source < 64; ++source) {
          const std::uint64_t count = bytes[source % 8] >> (source / 8 * 8) & 0xff;
          if (count != 0) atomics.fetch_add(&counts[word * 64 + source], count);
        }
      });
  return to_host(counts);
}

}  // namespace brink::detail
