# The only files that see Kokkos. With a CUDA Kokkos, nvcc compiles this layer and not the next.
brink_layer(profile_hooks hooks.cpp region.cpp)
target_link_libraries(brink_profile_hooks PRIVATE brink::kokkos)

brink_layer(
  profile
  clock.cpp
  events.cpp
  json_texts.cpp
  level_table.cpp
  listeners.cpp
  matchers.cpp
  memory_gauge.cpp
  phase_recorder.cpp
  profiler.cpp
  summary.cpp
  table_text.cpp)
target_link_libraries(brink_profile PUBLIC brink_comm brink_profile_hooks
                                    PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# The report's page and script become one string in the library.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/page.html report/page.js)
file(READ report/page.js report_script)
file(READ report/page.html report_page)
string(CONFIGURE "${report_page}" report_page @ONLY)
configure_file(report/page.hpp.in report_page.hpp @ONLY)
target_include_directories(brink_profile PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
