# Six ranks make grids of several rows and columns that are not square.
set(engine_ranks ${BRINK_TEST_RANKS})
if(3 IN_LIST BRINK_TEST_RANKS)
  list(APPEND engine_ranks 6)
endif()
brink_test(engine SOURCES ahead_test.cpp contract_test.cpp dense_steps_test.cpp level_sweep_test.cpp
                          priority_test.cpp relay_test.cpp traverse_test.cpp vertex_loops_test.cpp
           LIBRARIES brink_test_graphs RANKS ${engine_ranks})
brink_test(engine_parts SOURCES kernel_check_test.cpp planner_test.cpp probe_test.cpp radix_heap_test.cpp
           LIBRARIES brink_engine RANKS 1)

if("${Kokkos_DEVICES}" MATCHES OPENMP AND NOT "${Kokkos_DEVICES}" MATCHES "CUDA|HIP|SYCL")
  # More than fit in one of Kokkos's teams.
  add_test(NAME engine.70_threads COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 1
                                          $<TARGET_FILE:test_engine> "a large search*")
  set_tests_properties(engine.70_threads PROPERTIES ENVIRONMENT
                                                    "${mpi_environment};OMP_NUM_THREADS=70")
endif()

if(NOT "${Kokkos_DEVICES}" MATCHES "CUDA|HIP|SYCL")
  brink_test(edge_function_check SOURCES edge_function_check.cpp LIBRARIES brink_test_graphs RANKS 1)
  target_compile_options(test_edge_function_check PRIVATE -UNDEBUG)
  set_tests_properties(edge_function_check.1 PROPERTIES PASS_REGULAR_EXPRESSION
                                                        "neither end's values")
endif()

# kernel_check_test.cpp covers each flaw. This checks what the compiler then says.
add_library(malformed_kernel OBJECT EXCLUDE_FROM_ALL malformed_kernel.cpp)
target_compile_definitions(malformed_kernel PRIVATE MALFORMED)
target_link_libraries(malformed_kernel PRIVATE brink_engine)
set_target_properties(malformed_kernel PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test(NAME malformed_kernel COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target
                                       malformed_kernel)
# One error, and the right one.
set_tests_properties(
  malformed_kernel PROPERTIES PASS_REGULAR_EXPRESSION "`wants` must be" FAIL_REGULAR_EXPRESSION
                              "error: .*error: " LABELS package RESOURCE_LOCK build_tree)
