cmake_minimum_required(VERSION 4.4)
project(
  brink
  VERSION 0.1.0
  DESCRIPTION "Graph-frontier algorithms on MPI and Kokkos"
  LANGUAGES CXX)

option(BRINK_BUILD_APPS "Build the brink program" ${PROJECT_IS_TOP_LEVEL})
option(BRINK_BUILD_TESTS "Build the tests, which need Catch2" OFF)
option(BRINK_WARNINGS_AS_ERRORS "Stop at a compiler warning" OFF)
option(BRINK_PORTABLE "Use the portable back end, which HIP and SYCL always do, on any Kokkos" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Brink has no modules, and looking for them would preprocess every file twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Language.cmake)
include(cmake/Targets.cmake)

add_subdirectory(framework)
if(BRINK_BUILD_APPS)
  add_subdirectory(apps/brink)
endif()
include(cmake/Install.cmake)
if(BRINK_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
