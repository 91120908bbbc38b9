#pragma once

#include <optional>

#include "brink/algorithms/components.hpp"

namespace brink::detail {

/// Collective. Each label is the vertex that comes first in the RandomOrder. Gives nothing unless
/// all ranks can change one array in place.
std::optional<Components> afforest(const Graph& graph);

}  // namespace brink::detail
