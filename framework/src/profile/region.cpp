#include "brink/profile/region.hpp"

#include <Kokkos_Core.hpp>

namespace brink {

bool tools_attached() { return Kokkos::Tools::profileLibraryLoaded(); }

Region::Region(const char* name) : pushed_(tools_attached()) {
  if (pushed_) Kokkos::Tools::pushRegion(name);
}

Region::~Region() {
  if (pushed_) Kokkos::Tools::popRegion();
}

}  // namespace brink
