brink_layer(comm comm.cpp exchange.cpp machine.cpp shared_mapping.cpp shared_memory.cpp traffic.cpp)
target_link_libraries(brink_comm PUBLIC MPI::MPI_CXX)
