#pragma once

// The steps of a build that a CPU and a device do differently. `BuildOperations` is the one choice
// between them.

#include <type_traits>

#include "graph/build/cpu_operations.hpp"
#include "graph/build/device_operations.hpp"

namespace brink::detail {

/// Both have these members:
///
///   RowCounter            adds up the rows' lengths, from arcs that come in any order
///   RowFiller             writes such arcs into their rows
///   locate_edges(...)     finds the rank, row and column of each arc
///   arcs_per_sort()       how many arcs to sort at a time
///   sort_rows(slab)       sorts each row's keys
using BuildOperations = std::conditional_t<cpu_backend, CpuOperations, DeviceOperations>;

}  // namespace brink::detail
