#include "graph/build/device_operations.hpp"

#include "brink/profile/region.hpp"

namespace brink::detail {

void DeviceOperations::RowCounter::add(const RoutedRows routed) const {
  const Region region("count");
  std::uint64_t* const lengths = lengths_;
  for_each_index(
      "brink::count_arcs", routed.count, KOKKOS_LAMBDA(std::uint64_t i) {
        Kokkos::atomic_fetch_add(lengths + routed.rows[i], std::uint64_t{1});
      });
}

void DeviceOperations::RowFiller::add(const RoutedArcs routed) const {
  const Region region("place");
  std::uint64_t* const cursors = cursors_;
  std::uint32_t* const columns = csr_.columns.data();
  const ArcWeights weights = csr_.weights();
  for_each_index(
      "brink::place_arcs", routed.count, KOKKOS_LAMBDA(std::uint64_t i) {
        const std::uint64_t place =
            Kokkos::atomic_fetch_add(cursors + routed.arcs[i].row, std::uint64_t{1});
        columns[place] = routed.arcs[i].column;
        if (routed.weights != nullptr) weights.set(place, routed.weights[i]);
      });
}

void DeviceOperations::locate_edges(const EdgeLocator locator, const NumberStage::Numbers ends,
                                    std::uint64_t first) {
  for_each_index(
      "brink::locate_edges", locator.edges, KOKKOS_LAMBDA(std::uint64_t i) {
        locator.locate(i, ends[2 * (first + i)], ends[2 * (first + i) + 1]);
      });
}

}  // namespace brink::detail
