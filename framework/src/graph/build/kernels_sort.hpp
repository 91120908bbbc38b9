#pragma once

#include "graph/build/routed_arcs.hpp"

namespace brink::detail {

/// Sorts each row's keys, along with whichever weights are not empty.
void sort_with_kokkos_kernels(const RowsToSort& rows);

}  // namespace brink::detail
