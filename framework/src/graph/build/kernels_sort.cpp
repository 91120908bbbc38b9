#include "graph/build/kernels_sort.hpp"

// Kokkos Kernels moved these functions after version 3.4.
#if __has_include(<KokkosSparse_SortCrs.hpp>)
#include <KokkosSparse_SortCrs.hpp>
namespace kernels = KokkosSparse;
#else
#include <KokkosKernels_SparseUtils.hpp>
namespace kernels = KokkosKernels::Impl;
#endif

namespace brink::detail {

void sort_with_kokkos_kernels(const RowsToSort& rows) {
  if (rows.narrow_weights.size() != 0) {
    kernels::sort_crs_matrix<ExecutionSpace>(rows.offsets, rows.keys, rows.narrow_weights);
  } else if (rows.wide_weights.size() != 0) {
    kernels::sort_crs_matrix<ExecutionSpace>(rows.offsets, rows.keys, rows.wide_weights);
  } else {
    kernels::sort_crs_graph<ExecutionSpace>(rows.offsets, rows.keys);
  }
}

}  // namespace brink::detail
