# The compiler and the language standard.

if(Kokkos_ENABLE_CUDA)
  # CUDA 12's nvcc stops at C++20 and GCC 13, so the source uses nothing newer.
  set(CMAKE_CXX_STANDARD 20)
else()
  set(CMAKE_CXX_STANDARD 23)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
    message(FATAL_ERROR "Brink needs GCC 16 or later, and ${CMAKE_CXX_COMPILER} is "
                        "${CMAKE_CXX_COMPILER_VERSION}. Set CXX and configure a new build folder.")
  endif()
endif()
set(CMAKE_CXX_STANDARD_REQUIRED ON)
