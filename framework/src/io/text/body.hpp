#pragma once

// Splits the body of a text file among the ranks and their threads.

#include <functional>
#include <string_view>
#include <vector>

#include "io/bytes/input.hpp"
#include "io/text/text_format.hpp"

namespace brink::io {

using VisitText = std::function<void(std::string_view)>;

/// Shows one thread's part of the text to a visitor, in runs of whole records. It may be called
/// more than once.
using Piece = std::function<void(const VisitText&)>;

/// Some more of the body. The pieces follow each other in the order of ranks, then of threads.
struct Round {
  std::vector<Piece> pieces;  ///< This rank's: at most one a thread.
  /// If set, to be called once by the main thread while the pieces are parsed. It decompresses the
  /// next round.
  std::function<void()> read_ahead;
};

/// Collective, with the same `threads` on all ranks. Calls `visit` until the body is used up. A
/// plain file takes a single round.
void for_each_round(Input& input, const TextFormat& format, std::size_t buffer_bytes, int threads,
                    const std::function<void(const Round&)>& visit);

}  // namespace brink::io
