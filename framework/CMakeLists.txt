# Each layer uses only those before it.
foreach(layer primitives comm profile io graph engine algorithms check cli)
  add_subdirectory(src/${layer})
endforeach()

# The library without the command-line layer, that layer on top of it, and the name for both.
add_library(brink_core INTERFACE)
add_library(brink::core ALIAS brink_core)
set_target_properties(brink_core PROPERTIES EXPORT_NAME core)
target_link_libraries(brink_core INTERFACE brink_algorithms brink_check)

add_library(brink_command_line INTERFACE)
add_library(brink::cli ALIAS brink_command_line)
set_target_properties(brink_command_line PROPERTIES EXPORT_NAME cli)
target_link_libraries(brink_command_line INTERFACE brink_core brink_program)

set_property(GLOBAL APPEND PROPERTY BRINK_LAYERS brink_core brink_command_line)

add_library(brink INTERFACE)
add_library(brink::brink ALIAS brink)
target_link_libraries(brink INTERFACE brink_command_line)
