#include "graph/kernels_sort.hpp"

// Kokkos Kernels moved these functions after version 3.4.
#if __has_include(<KokkosSparse_SortCrs.hpp>)
#include <KokkosSparse_SortCrs.hpp>
namespace kernels = KokkosSparse;
#else
#include <KokkosKernels_SparseUtils.hpp>
namespace kernels = KokkosKernels::Impl;
#endif

namespace brink::detail {

void sort_rows(const Array<std::uint64_t>& offsets, const Array<std::uint32_t>& keys,
               const Array<float>& narrow_weights, const Array<double>& wide_weights) {
  if (narrow_weights.size() != 0) {
    kernels::sort_crs_matrix<ExecutionSpace>(offsets, keys, narrow_weights);
  } else if (wide_weights.size() != 0) {
    kernels::sort_crs_matrix<ExecutionSpace>(offsets, keys, wide_weights);
  } else {
    kernels::sort_crs_graph<ExecutionSpace>(offsets, keys);
  }
}

}  // namespace brink::detail
