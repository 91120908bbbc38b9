brink_layer(
  engine
  ahead/radix_heap.cpp
  ahead/workers.cpp
  cells.cpp
  cpu/word_probe.cpp
  grid_ranks.cpp
  host_launcher.cpp
  levels.cpp
  update_exchange.cpp
  vertex_set.cpp
  workspace.cpp)
target_link_libraries(brink_engine PUBLIC brink_graph)
