#include <brink/check/disagreement.hpp>
#include <iostream>

#include "widest_path.hpp"

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  Kokkos::initialize(argc, argv);
  brink::ReadOptions reading;
  reading.weights = brink::Weights::keep;
  const auto difference = brink::find_disagreement(
      brink::Comm(MPI_COMM_WORLD), "kronecker:10",
      [](const brink::Graph& graph, const brink::TraverseOptions& options) {
        return widest_paths(graph, brink::highest_degree_vertex(graph), options);
      },
      reading);
  std::cout << difference.value_or("all runs agree") + "\n";
  Kokkos::finalize();
  MPI_Finalize();
  return difference ? 1 : 0;
}
