# Options and JSON need no device, so a device compiler never sees them.
brink_layer(cli_text command_line.cpp cores.cpp given_ids.cpp launcher.cpp profiling.cpp
            reading_options.cpp summary.cpp)
target_compile_definitions(brink_cli_text PRIVATE BRINK_VERSION="${PROJECT_VERSION}")
target_link_libraries(
  brink_cli_text
  PUBLIC brink_io brink_profile
  PRIVATE $<BUILD_INTERFACE:CLI11::CLI11> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

brink_layer(program job.cpp kokkos_session.cpp program.cpp)
target_link_libraries(brink_program PUBLIC brink_algorithms brink_check brink_cli_text)
