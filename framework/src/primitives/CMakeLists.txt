brink_layer(primitives array.cpp)
target_link_libraries(brink_primitives PUBLIC brink::kokkos)
if(BRINK_PORTABLE)
  target_compile_definitions(brink_primitives PUBLIC BRINK_PORTABLE)
endif()
if(Kokkos_ENABLE_CUDA)
  # nvcc takes a kernel's traits for unused, since only concepts read them.
  target_compile_options(brink_primitives PUBLIC "SHELL:-Xcudafe --diag_suppress=177")
endif()
