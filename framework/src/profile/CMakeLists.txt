brink_layer(profile region.cpp)
target_link_libraries(brink_profile PUBLIC brink_comm PRIVATE brink::kokkos)
