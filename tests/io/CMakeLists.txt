brink_test(
  io
  SOURCES support.cpp detection_test.cpp dictionary_test.cpp edge_list_test.cpp fast_rows_test.cpp
          format_test.cpp id_list_test.cpp list_format_test.cpp output_test.cpp
          refusal_test.cpp snapshot_test.cpp stream_test.cpp write_graph_test.cpp
  LIBRARIES brink_io LibArchive::LibArchive nlohmann_json::nlohmann_json)
target_include_directories(test_io SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})

option(BRINK_BUILD_FUZZER "Build fuzz_read, and instrument the io layer for it; needs Clang" OFF)
if(BRINK_BUILD_FUZZER)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(brink_io PRIVATE ${sanitizers} -fsanitize=fuzzer-no-link)
  target_compile_definitions(brink_io PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
                                              _GLIBCXX_ASSERTIONS)
  target_link_options(brink_io INTERFACE ${sanitizers} -fsanitize=fuzzer-no-link)
  add_executable(fuzz_read fuzz_read.cpp)
  target_link_libraries(fuzz_read PRIVATE brink_io)
  target_compile_options(fuzz_read PRIVATE ${sanitizers})
  target_link_options(fuzz_read PRIVATE -fsanitize=fuzzer)
  brink_warnings(fuzz_read)
endif()
