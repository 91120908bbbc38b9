#include "brink/graph/grid.hpp"

#include "brink/comm/machine.hpp"

namespace brink {
namespace {

bool gpu_aware(const BuildOptions& options) {
  return !runs_on_host && (options.gpu_aware ? *options.gpu_aware : mpi_takes_cuda_memory());
}

}  // namespace

Grid::Grid(const Comm& comm, const BuildOptions& options)
    : shape(GridShape::chosen(options.grid, comm.size())),
      all(comm, gpu_aware(options)),
      row(comm.split(comm.rank() % shape.rows), gpu_aware(options)),
      column(comm.split(comm.rank() / shape.rows), gpu_aware(options)) {
  row.comm().share_memory();
  column.comm().share_memory();
}

void Grid::reduce(std::span<std::uint64_t> values, Reduction how) const {
  row.comm().reduce(values, how);
  column.comm().reduce(values, how);
}

void GridLine::exchange(std::vector<ConstBytes> outgoing, std::vector<Bytes> incoming) const {
  const int self = comm_.rank();
  if (outgoing[self].data() != incoming[self].data()) {
    copy_bytes(incoming[self].data(), outgoing[self].data(), outgoing[self].size());
  }
  outgoing[self] = incoming[self] = {};
  if constexpr (!runs_on_host) Kokkos::fence();
  if (runs_on_host || gpu_aware_) return comm_.exchange(outgoing, incoming);

  std::vector<std::vector<std::byte>> sent(size());
  std::vector<std::vector<std::byte>> received(size());
  std::vector<Bytes> landing(size());
  for (int rank = 0; rank < size(); ++rank) {
    sent[rank] = to_host(outgoing[rank].data(), outgoing[rank].size());
    outgoing[rank] = sent[rank];
    received[rank].resize(incoming[rank].size());
    landing[rank] = received[rank];
  }
  comm_.exchange(outgoing, landing);
  for (int rank = 0; rank < size(); ++rank) {
    copy_bytes(incoming[rank].data(), landing[rank].data(), landing[rank].size());
  }
}

Array<std::uint64_t> GridLine::sum_segments(const std::uint64_t* all, std::size_t length) const {
  const int ranks = size();
  const std::vector<std::uint64_t> counts(ranks, length);
  const auto parts = allocate<std::uint64_t>("brink::segments", ranks * length);
  all_to_all(all, counts, parts.data(), counts);
  if (ranks == 1) return parts;

  const auto sums = allocate<std::uint64_t>("brink::segment_sums", length);
  for_each_index(
      "brink::sum_segments", length, KOKKOS_LAMBDA(std::uint64_t i) {
        sums[i] = 0;
        for (int rank = 0; rank < ranks; ++rank) sums[i] += parts[rank * length + i];
      });
  return sums;
}

}  // namespace brink
