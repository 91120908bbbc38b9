brink_layer(check validate.cpp)
target_link_libraries(brink_check PUBLIC brink_graph)
