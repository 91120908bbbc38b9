add_executable(
  brink_cli
  betweenness.cpp
  bfs.cpp
  checkpoint.cpp
  closeness.cpp
  components.cpp
  convert.cpp
  generate.cpp
  graph500.cpp
  info.cpp
  kcore.cpp
  labelled_parents.cpp
  long_job.cpp
  main.cpp
  nearest.cpp
  pagerank.cpp
  signals.cpp
  sssp.cpp)
set_target_properties(brink_cli PROPERTIES OUTPUT_NAME brink)
target_link_libraries(brink_cli PRIVATE brink::brink)
brink_warnings(brink_cli)
brink_compile_in_batches(brink_cli)
