brink_layer(
  algorithms
  betweenness.cpp
  bfs.cpp
  choose.cpp
  closeness.cpp
  components.cpp
  fingerprint.cpp
  kcore.cpp
  nearest.cpp
  pagerank.cpp
  sssp.cpp
  sweep.cpp)
target_link_libraries(brink_algorithms PUBLIC brink_engine)
