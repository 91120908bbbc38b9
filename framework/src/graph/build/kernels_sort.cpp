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
  // On a host, version 5.3 takes only signed keys. One of 2^31 or more may then come before the
  // hubs, which costs only speed, since equal keys still meet.
  constexpr bool on_host = std::is_same_v<MemorySpace, Kokkos::HostSpace>;
  using Key = std::conditional_t<on_host, std::int32_t, std::uint32_t>;
  const Array<Key> keys(reinterpret_cast<Key*>(rows.keys.data()), rows.keys.size());
  if (rows.narrow_weights.size() != 0) {
    kernels::sort_crs_matrix<ExecutionSpace>(rows.offsets, keys, rows.narrow_weights);
  } else if (rows.wide_weights.size() != 0) {
    kernels::sort_crs_matrix<ExecutionSpace>(rows.offsets, keys, rows.wide_weights);
  } else {
    kernels::sort_crs_graph<ExecutionSpace>(rows.offsets, keys);
  }
}

}  // namespace brink::detail
