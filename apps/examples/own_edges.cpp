// Brink inside a program that already has MPI, Kokkos and edges of its own: each rank makes ten
// links of one ring.

#include <brink/brink.hpp>
#include <iostream>

void search_a_ring(const brink::Comm& comm) {
  constexpr std::uint64_t links = 10;
  const std::uint64_t first = links * comm.rank();
  const std::uint64_t length = links * comm.size();
  const Kokkos::View<std::uint64_t*> from("from", links);
  const Kokkos::View<std::uint64_t*> to("to", links);
  Kokkos::parallel_for(
      "make links", links, KOKKOS_LAMBDA(int i) {
        from(i) = first + i;
        to(i) = (first + i + 1) % length;
      });

  const brink::Graph ring = brink::graph_from_edges(comm, {.sources = from, .targets = to});
  const brink::BfsTree tree = brink::bfs(ring, brink::find_vertex(ring, "1"));
  const brink::Depth depth = brink::value_at(ring, tree.depth, "0");
  if (comm.is_root()) std::cout << "from 1 round to 0 is " << depth << " links\n";
}

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  Kokkos::initialize(argc, argv);
  search_a_ring(brink::Comm(MPI_COMM_WORLD));
  Kokkos::finalize();
  MPI_Finalize();
}
