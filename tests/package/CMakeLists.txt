# Not built by default: they are here so that editors and clang-tidy know how they compile.
add_subdirectory(${PROJECT_SOURCE_DIR}/apps/examples examples EXCLUDE_FROM_ALL)

foreach(name IN ITEMS installed fetched)
  add_test(NAME package.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh
                                        ${PROJECT_BINARY_DIR} ${MPIEXEC_EXECUTABLE})
  set_tests_properties(package.${name} PROPERTIES LABELS package SKIP_RETURN_CODE 77 TIMEOUT 1200
                                                  ENVIRONMENT "${mpi_environment}")
endforeach()
set_tests_properties(package.installed PROPERTIES RESOURCE_LOCK build_tree)
