# Each layer uses only those before it.
add_subdirectory(src/comm)
add_subdirectory(src/profile)
add_subdirectory(src/io)
