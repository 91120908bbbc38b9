brink_test(check SOURCES validate_test.cpp LIBRARIES brink_test_graphs)
