brink_test(graph SOURCES build_test.cpp LIBRARIES brink_test_graphs)
target_include_directories(test_graph PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
