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
  kcore.cpp
  least.cpp
  nearest.cpp
  pagerank.cpp
  second_neighbours.cpp
  sssp.cpp
  sweep.cpp)
target_link_libraries(brink_algorithms PUBLIC brink_engine)
if(Kokkos_ENABLE_CUDA AND NOT CMAKE_UNITY_BUILD)
  # CUDA loads all kernels of a file when the first is launched, which a short run would wait for.
  set_target_properties(brink_algorithms PROPERTIES UNITY_BUILD OFF)
endif()
