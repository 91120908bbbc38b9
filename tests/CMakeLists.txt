set(BRINK_TEST_RANKS 1 2 3 4 CACHE STRING "Rank counts at which the distributed tests run")

# MPICH's ranks spin while they wait, so with more ranks than cores a test takes minutes.
execute_process(COMMAND ${MPIEXEC_EXECUTABLE} --version OUTPUT_VARIABLE launcher ERROR_QUIET)
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)

# Lets Open MPI run more ranks than cores, also as root. Other MPIs ignore these.
set(mpi_environment
    OMPI_ALLOW_RUN_AS_ROOT=1
    OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1
    OMPI_MCA_hwloc_base_binding_policy=none
    OMPI_MCA_mpi_yield_when_idle=1
    PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe
    PRTE_MCA_hwloc_default_binding_policy=none
    OMP_PROC_BIND=false
    OMP_WAIT_POLICY=passive)

add_library(brink_test_main OBJECT support/main.cpp support/runtime.cpp)
target_include_directories(brink_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(brink_test_main PUBLIC brink_comm Catch2::Catch2 fmt::fmt
                                      PRIVATE brink::kokkos)
target_compile_definitions(brink_test_main PUBLIC BRINK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# brink_test(name SOURCES ... LIBRARIES ... [RANKS ...]) builds test_<name> and runs it under MPI.
function(brink_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;RANKS")
  if(NOT arg_RANKS)
    set(arg_RANKS ${BRINK_TEST_RANKS})
  endif()
  add_executable(test_${name} ${arg_SOURCES})
  target_link_libraries(test_${name} PRIVATE brink_test_main ${arg_LIBRARIES})
  brink_warnings(test_${name})
  # Reading Catch2 and Kokkos takes longer than compiling a file's tests.
  set_target_properties(test_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  foreach(ranks IN LISTS arg_RANKS)
    if(launcher MATCHES HYDRA AND ranks GREATER cores)
      continue()
    endif()
    add_test(NAME ${name}.${ranks} COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} ${ranks}
                                           $<TARGET_FILE:test_${name}>)
    set_tests_properties(${name}.${ranks} PROPERTIES ENVIRONMENT "${mpi_environment}" TIMEOUT 900)
    if(ranks GREATER cores)
      set_tests_properties(${name}.${ranks} PROPERTIES LABELS oversubscribed)
    endif()
  endforeach()
endfunction()

add_library(brink_test_graphs STATIC support/graphs.cpp)
target_include_directories(brink_test_graphs PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(brink_test_graphs PUBLIC brink::core Catch2::Catch2)

foreach(layer primitives comm profile io graph engine algorithms check cli)
  add_subdirectory(${layer})
endforeach()
if(BRINK_BUILD_APPS)
  add_subdirectory(end_to_end)
  add_subdirectory(package)
  add_subdirectory(cluster)
endif()
