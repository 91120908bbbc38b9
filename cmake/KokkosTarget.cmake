# Finds Kokkos and Kokkos Kernels, and defines brink::kokkos for both. Everything that differs
# between their CMake packages is here.

# Trilinos 13's packages insist on this setting, and call targets without a namespace.
set(CMAKE_CXX_EXTENSIONS OFF)
find_package(Kokkos QUIET)
if(Kokkos_FOUND AND NOT KokkosKernels_INCLUDE_DIR)
  find_package(KokkosKernels QUIET)
endif()

if(Kokkos_FOUND AND (KokkosKernels_FOUND OR KokkosKernels_INCLUDE_DIR) AND NOT TARGET brink::kokkos)
  add_library(brink::kokkos INTERFACE IMPORTED GLOBAL)
  if(TARGET trilinos_kokkoscore)
    # Brink uses only the headers of Kernels, so its library and BLAS stay out of the link.
    target_include_directories(brink::kokkos INTERFACE ${Kokkos_INCLUDE_DIRS})
    target_link_libraries(brink::kokkos INTERFACE trilinos_kokkoscontainers trilinos_kokkoscore)
  elseif(KokkosKernels_INCLUDE_DIR)
    # Such a folder may hold another Kokkos too, so it is searched last.
    target_compile_options(brink::kokkos INTERFACE -idirafter${KokkosKernels_INCLUDE_DIR})
    target_link_libraries(brink::kokkos INTERFACE Kokkos::kokkos)
  else()
    target_link_libraries(brink::kokkos INTERFACE Kokkos::kokkos Kokkos::kokkoskernels)
  endif()
endif()
