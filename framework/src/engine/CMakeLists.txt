brink_layer(engine host_runner.cpp post.cpp vertex_set.cpp workspace.cpp)
target_link_libraries(brink_engine PUBLIC brink_graph)
