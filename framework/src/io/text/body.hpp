#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "io/bytes/input.hpp"
#include "io/text/layout.hpp"

namespace brink::io {

using VisitText = std::function<void(std::string_view)>;

/// Shows a rank's share to a visitor in runs of whole records. It may be called more than once.
using Share = std::function<void(const VisitText&)>;

/// Collective. Calls `round` on all ranks until the body is used up. The shares of one round
/// follow each other in the order of the ranks; a plain file takes a single round.
void for_each_round(Input& input, const Layout& layout, std::size_t buffer_bytes,
                    const std::function<void(const Share&)>& round);

}  // namespace brink::io
