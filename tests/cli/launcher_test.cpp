#include "cli/launcher.hpp"

#include <cstdlib>

#include "support/catch.hpp"

using brink::detail::choose_device;

TEST_CASE("ranks take GPUs in turn, unless the environment chooses for Kokkos") {
  for (const char* name : {"KOKKOS_DEVICE_ID", "KOKKOS_MAP_DEVICE_ID_BY", "KOKKOS_VISIBLE_DEVICES"})
    unsetenv(name);
  const auto under = [](const char* name, const char* value) {
    setenv(name, value, 1);
    const int device = choose_device(7, 4).value_or(-1);
    unsetenv(name);
    return device;
  };
  CHECK(choose_device(7, 4).value_or(-1) == 3);
  CHECK(under("KOKKOS_DEVICE_ID", "1") == -1);
  CHECK(under("KOKKOS_MAP_DEVICE_ID_BY", "random") == -1);
  CHECK(under("KOKKOS_VISIBLE_DEVICES", "0,2,3") == 1);
  CHECK(under("KOKKOS_VISIBLE_DEVICES", "3") == 0);
}
