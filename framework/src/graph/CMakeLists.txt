brink_layer(
  graph
  build.cpp
  export.cpp
  from_edges.cpp
  generators.cpp
  graph.cpp
  grid.cpp
  home_rows.cpp
  kernels_sort.cpp
  lookup.cpp
  router.cpp
  rows.cpp
  survey.cpp
  vertex_order.cpp
  grid_shape.cpp
  read_or_generate.cpp)
target_link_libraries(brink_graph PUBLIC brink_primitives brink_io brink_profile)
