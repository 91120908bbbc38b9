brink_test(comm SOURCES comm_test.cpp LIBRARIES brink_comm)
