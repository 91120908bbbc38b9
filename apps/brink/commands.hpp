#pragma once

#include "brink/cli/program.hpp"

namespace brink::app {

Command bfs_command();
Command sssp_command();
Command nearest_command();
Command components_command();
Command closeness_command();
Command betweenness_command();
Command kcore_command();
Command pagerank_command();
Command info_command();
Command generate_command();
Command convert_command();
Command graph500_command();

}  // namespace brink::app
