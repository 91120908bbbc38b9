# Each layer uses only those before it.
foreach(layer primitives comm profile io graph engine algorithms check cli)
  add_subdirectory(src/${layer})
endforeach()

add_library(brink INTERFACE)
add_library(brink::brink ALIAS brink)
target_link_libraries(brink INTERFACE brink_program)
