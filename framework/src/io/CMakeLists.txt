brink_layer(
  io
  edges.cpp
  memory.cpp
  progress.cpp
  read.cpp
  words.cpp
  binary/gap.cpp
  binary/read_snapshot.cpp
  binary/write_snapshot.cpp
  bytes/input.cpp
  bytes/raw_stream.cpp
  bytes/stream.cpp
  ids/dictionary.cpp
  ids/edge_sink.cpp
  ids/id_table.cpp
  ids/numbering.cpp
  ids/odd_ids.cpp
  ids/strings.cpp
  text/body.cpp
  text/columns.cpp
  text/layout.cpp
  text/metis_parser.cpp
  text/note.cpp
  text/plain_rows.cpp
  text/records.cpp
  text/row_parser.cpp
  text/sample.cpp
  text/survey.cpp
  text/survey_edge_list.cpp
  text/text_reader.cpp
  text/weights.cpp)
add_subdirectory(write)
target_link_libraries(
  brink_io
  PUBLIC brink_comm
  PRIVATE brink_profile LibArchive::LibArchive ZLIB::ZLIB $<BUILD_INTERFACE:FastFloat::fast_float>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_include_directories(brink_io SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_compile_definitions(brink_io PRIVATE XXH_INLINE_ALL)
