#pragma once

// What the builder learns from the input before it moves any of it.

#include "brink/graph/graph.hpp"

namespace brink::detail {

/// Collective. Takes long blocks of numbers where that keeps most neighbours on one rank, and else
/// blocks of one, which balances best.
BlockCyclicPartition choose_partition(const Comm& comm, const GraphInput& input);

/// Collective.
WeightSummary summarise_weights(const Comm& comm, const GraphInput& input);

}  // namespace brink::detail
