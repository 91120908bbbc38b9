set(private_headers ${PROJECT_SOURCE_DIR}/framework/src)

brink_test(profiler SOURCES profiler_test.cpp LIBRARIES brink_profile nlohmann_json::nlohmann_json)
target_include_directories(test_profiler PRIVATE ${private_headers})

add_library(test_kokkos_work STATIC kokkos_work.cpp)
target_include_directories(test_kokkos_work PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_kokkos_work PRIVATE brink_profile brink::kokkos)

brink_test(events SOURCES matchers_test.cpp listeners_test.cpp
           LIBRARIES test_kokkos_work brink_profile RANKS 1)

add_library(logging_tool MODULE logging_tool.cpp)
brink_test(tool_chain SOURCES tool_chain_test.cpp
           LIBRARIES test_kokkos_work brink_profile ${CMAKE_DL_LIBS} RANKS 1)
add_dependencies(test_tool_chain logging_tool)
target_compile_definitions(test_tool_chain PRIVATE LOGGING_TOOL="$<TARGET_FILE:logging_tool>")
# Kokkos 3.4 knows only the older variable.
set_property(
  TEST tool_chain.1 APPEND PROPERTY ENVIRONMENT KOKKOS_TOOLS_LIBS=$<TARGET_FILE:logging_tool>
                                    KOKKOS_PROFILE_LIBRARY=$<TARGET_FILE:logging_tool>)

add_executable(sample_report sample_report.cpp)
target_include_directories(sample_report PRIVATE ${private_headers})
target_link_libraries(sample_report PRIVATE brink_profile)
add_test(NAME report COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/report_test.py
                             $<TARGET_FILE:sample_report>)
set_tests_properties(report PROPERTIES SKIP_RETURN_CODE 77)
