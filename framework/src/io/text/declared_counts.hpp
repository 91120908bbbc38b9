#pragma once

// Checks the number of edges that a comment declares. Publishers count loops, repeats and the two
// directions of an edge in many ways, so only a count that shows a file to be cut short is refused.

#include <span>
#include <string>

#include "brink/comm/comm.hpp"
#include "io/blocks.hpp"

namespace brink::io {

struct DeclaredCount {
  std::string file;
  std::uint64_t declared;
  std::uint64_t found;
  bool counts_arcs;  ///< The file says that it is directed, so no edge is listed twice.
};

/// Collective. `edges` are those of all the files, also of any that declare nothing.
void check_declared_counts(const Comm& comm, std::span<const DeclaredCount> counts,
                           std::span<const EdgeBlock> edges);

}  // namespace brink::io
