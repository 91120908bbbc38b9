brink_test(cli SOURCES launcher_test.cpp result_test.cpp LIBRARIES brink_test_graphs brink::cli RANKS 1 3)
target_include_directories(test_cli PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
