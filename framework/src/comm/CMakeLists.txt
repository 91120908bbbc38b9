brink_layer(comm board.cpp comm.cpp machine.cpp traffic.cpp)
target_link_libraries(brink_comm PUBLIC MPI::MPI_CXX)
