#pragma once

#include <Kokkos_Core.hpp>

namespace brink {

/// Where all of Brink's work runs.
using ExecutionSpace = Kokkos::DefaultExecutionSpace;
using MemorySpace = ExecutionSpace::memory_space;

template <class T>
using Array = Kokkos::View<T*, MemorySpace>;

}  // namespace brink
