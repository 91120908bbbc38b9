brink_layer(
  algorithms
  afforest.cpp
  betweenness.cpp
  bfs.cpp
  choose.cpp
  closeness.cpp
  components.cpp
  edge_counts.cpp
  fingerprint.cpp
  frontiers.cpp
  kcore.cpp
  least.cpp
  nearest.cpp
  pagerank.cpp
  sssp.cpp
  sweep.cpp)
target_link_libraries(brink_algorithms PUBLIC brink_engine)
