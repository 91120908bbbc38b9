#pragma once

#include <optional>

#include "brink/algorithms/components.hpp"

namespace brink::detail {

/// Collective. Each label is the vertex that comes first in the RandomOrder. Gives nothing unless
/// all ranks can change one array in place.
///
/// `hook_second_neighbours` loses on 2 cores and wins on 16.
std::optional<Components> afforest(const Graph& graph, std::uint64_t least_cores_to_hook = 8);

}  // namespace brink::detail
