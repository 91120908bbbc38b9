cmake_minimum_required(VERSION 4.4)
project(brink_examples LANGUAGES CXX)

if(NOT TARGET brink::brink)
  find_package(brink REQUIRED)
endif()

foreach(example check_widest_path own_bfs own_edges widest_path)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE brink::brink)
endforeach()
