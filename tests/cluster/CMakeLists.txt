foreach(name IN ITEMS four_hosts run_script slurm)
  add_test(NAME cluster.${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh
                                        $<TARGET_FILE:brink_cli> ${MPIEXEC_EXECUTABLE})
  set_tests_properties(cluster.${name} PROPERTIES LABELS cluster SKIP_RETURN_CODE 77 TIMEOUT 300)
endforeach()
