brink_layer(primitives array.cpp probe.cpp)
target_link_libraries(brink_primitives PUBLIC brink::kokkos)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT Kokkos_ENABLE_CUDA)
  # Every x86-64 processor since 2008 has it. Wider instructions are chosen at run time.
  target_compile_options(brink_primitives PUBLIC -mpopcnt)
endif()
if(Kokkos_ENABLE_CUDA)
  # nvcc takes a kernel's traits for unused, since only concepts read them.
  target_compile_options(brink_primitives PUBLIC "SHELL:-Xcudafe --diag_suppress=177")
endif()
