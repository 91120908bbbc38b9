#pragma once

#include <string>

namespace brink::test {

inline constexpr int work_items = 100;

/// In a region "work": kernels "fill", "add" and "offsets", and a deep copy to a new view "copy".
void work_of_every_kind();

/// Tells the tools of a fence, which Kokkos 3.4's Serial back end does not do itself.
void report_a_fence();

/// Those of "push", "for", "scan" and "allocate" that have a callback, each with a space after it.
std::string hooked_in_kokkos();

}  // namespace brink::test
