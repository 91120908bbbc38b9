function(has_networkx result python)
  execute_process(COMMAND ${python} -c "import networkx" RESULT_VARIABLE status ERROR_QUIET)
  if(NOT status EQUAL 0)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

find_program(BRINK_PYTHON python3 VALIDATOR has_networkx)
if(NOT BRINK_PYTHON)
  message(WARNING "No python3 has NetworkX, so the end-to-end tests are left out")
  return()
endif()

foreach(name IN ITEMS answers checkpoint command_line docs failures files results scale start_up stored tables)
  add_test(NAME end_to_end.${name} COMMAND ${BRINK_PYTHON} -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(
    end_to_end.${name}
    PROPERTIES TIMEOUT 900 ENVIRONMENT
               "${mpi_environment};BRINK=$<TARGET_FILE:brink_cli>;MPIEXEC=${MPIEXEC_EXECUTABLE};BRINK_PORTABLE=$<BOOL:${BRINK_PORTABLE}>")
endforeach()
# Beside a busy test, ranks that yield to each other take many times as long.
set_tests_properties(end_to_end.checkpoint end_to_end.scale PROPERTIES LABELS cluster RUN_SERIAL ON)
