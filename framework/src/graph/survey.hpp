#pragma once

// What the builder learns from the input before it moves any of it.

#include "brink/graph/graph.hpp"

namespace brink::detail {

/// Collective. Deals long runs of numbers where that keeps most neighbours on one rank, and else
/// single numbers, which balances best.
Dealing choose_dealing(const Comm& comm, const GraphInput& input);

/// Collective.
WeightSummary summarise_weights(const Comm& comm, const GraphInput& input);

}  // namespace brink::detail
