#include "profile/kokkos_work.hpp"

#include <Kokkos_Core.hpp>

#include "brink/profile/region.hpp"

namespace brink::test {

void work_of_every_kind() {
  const Region region("work");
  const Kokkos::View<int*> values("values", work_items);
  const Kokkos::View<int*> copy("copy", work_items);
  int total = 0;
  Kokkos::parallel_for("fill", work_items, KOKKOS_LAMBDA(int i) { values(i) = i; });
  Kokkos::parallel_reduce(
      "add", work_items, KOKKOS_LAMBDA(int i, int& sum) { sum += values(i); }, total);
  Kokkos::parallel_scan(
      "offsets", work_items, KOKKOS_LAMBDA(int i, int& sum, bool) { sum += values(i); });
  Kokkos::deep_copy(copy, values);
}

void report_a_fence() {
  std::uint64_t id = 0;
  Kokkos::Tools::beginFence("fence", 0, &id);
  Kokkos::Tools::endFence(id);
}

std::string hooked_in_kokkos() {
  const auto callbacks = Kokkos::Tools::Experimental::get_callbacks();
  return std::string(callbacks.push_region ? "push " : "") +
         (callbacks.begin_parallel_for ? "for " : "") +
         (callbacks.begin_parallel_scan ? "scan " : "") +
         (callbacks.allocate_data ? "allocate " : "");
}

}  // namespace brink::test
