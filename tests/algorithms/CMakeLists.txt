brink_test(algorithms SOURCES cells_test.cpp interrupt_test.cpp least_test.cpp paths_test.cpp
                              structure_test.cpp
           LIBRARIES brink_test_graphs)
target_include_directories(test_algorithms PRIVATE ${PROJECT_SOURCE_DIR}/framework/src)
