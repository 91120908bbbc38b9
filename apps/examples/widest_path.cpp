#include "widest_path.hpp"

int main(int argc, char** argv) {
  return brink::run_search_program(
      argc, argv,
      {.name = "widest_path",
       .description = "Widest paths",
       .weights = brink::Weights::non_negative},
      [](const brink::Graph& graph, brink::GlobalVertex source) {
        return brink::ResultColumns{{"width", widest_paths(graph, source)}};
      });
}
