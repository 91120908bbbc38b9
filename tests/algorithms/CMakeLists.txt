brink_test(algorithms SOURCES paths_test.cpp structure_test.cpp LIBRARIES brink_test_graphs)
