brink_test(graph SOURCES build_test.cpp LIBRARIES brink_test_graphs)
