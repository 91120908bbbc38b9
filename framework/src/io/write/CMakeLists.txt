target_sources(
  brink_io
  PRIVATE cells.cpp
          output_file.cpp
          output_lock.cpp
          paths.cpp
          permissions.cpp
          replacement.cpp
          run_files.cpp
          table_writer.cpp
          write_edge_list.cpp
          write_graph.cpp
          write_numbered.cpp)
