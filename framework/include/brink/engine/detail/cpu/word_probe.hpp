#pragma once

#include <cstdint>
#include <vector>

#include "brink/graph/detail/csr.hpp"

namespace brink::detail {

/// The outcome of `probe_row` for 32 rows.
struct WordProbe {
  std::uint32_t found;
  std::uint32_t undecided;
  std::uint32_t tests;
};

/// Probes the set `lanes` of the rows from `first`, and puts each found column in `parents[lane]`.
using ProbeWord = WordProbe (*)(const EllSlice& first_neighbours, Row first,
                                BitmapOf<Column> frontier, std::uint32_t lanes,
                                std::uint32_t* parents);

/// The versions that this processor can run, from the widest vectors to none. One binary serves old
/// and new processors.
std::vector<ProbeWord> word_probes();

/// The first of those.
extern const ProbeWord probe_word;

}  // namespace brink::detail
