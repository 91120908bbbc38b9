brink_test(engine SOURCES traverse_test.cpp LIBRARIES brink_test_graphs RANKS ${BRINK_TEST_RANKS} 6)

set(case 0)
foreach(message "needs a `Combine`" "needs `bool receive" "optional kernel member is not const")
  math(EXPR case "${case} + 1")
  add_library(malformed_kernel_${case} OBJECT EXCLUDE_FROM_ALL malformed_kernels.cpp)
  target_compile_definitions(malformed_kernel_${case} PRIVATE CASE=${case})
  target_link_libraries(malformed_kernel_${case} PRIVATE brink_engine)
  set_target_properties(malformed_kernel_${case} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME malformed_kernel.${case} COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR}
                                                 --target malformed_kernel_${case})
  # One error, and the right one.
  set_tests_properties(
    malformed_kernel.${case}
    PROPERTIES PASS_REGULAR_EXPRESSION "${message}" FAIL_REGULAR_EXPRESSION "error: .*error: "
               LABELS package RESOURCE_LOCK build_tree)
endforeach()
