#include "commands.hpp"

int main(int argc, char** argv) {
  using namespace brink::app;
  return brink::run_program(
      argc, argv, "brink",
      {bfs_command(), sssp_command(), nearest_command(), components_command(), closeness_command(),
       betweenness_command(), kcore_command(), pagerank_command(), info_command(),
       generate_command(), convert_command(), graph500_command()});
}
