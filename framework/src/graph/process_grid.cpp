#include "brink/graph/detail/process_grid.hpp"

#include <numeric>
#include <utility>

#include "brink/comm/machine.hpp"

namespace brink::detail {
namespace {

/// The two ways take different transports, so all ranks must choose alike.
bool all_gpu_aware(const Comm& comm, const BuildOptions& options) {
  if (cpu_backend) return false;
  return !comm.any(!options.gpu_aware.value_or(mpi_takes_memory_of(ExecutionSpace::name())));
}

/// Host copies of the messages to other ranks.
struct StagedMessages {
  StagedMessages(std::span<const ConstBytes> outgoing, int self) : copies(outgoing.size()) {
    for (std::size_t rank = 0; rank < outgoing.size(); ++rank) {
      if (std::cmp_not_equal(rank, self)) {
        copies[rank] = to_host(outgoing[rank].data(), outgoing[rank].size());
      }
      spans.emplace_back(copies[rank]);
    }
  }

  std::vector<std::vector<std::byte>> copies;
  std::vector<ConstBytes> spans;
};

}  // namespace

ProcessGrid::ProcessGrid(const Comm& comm, const BuildOptions& options)
    : shape(GridShape::chosen(options.grid, comm.size())),
      gpu_aware(all_gpu_aware(comm, options)),
      all(comm, gpu_aware),
      row(comm.split(comm.rank() % shape.rows), gpu_aware),
      column(comm.split(comm.rank() / shape.rows), gpu_aware) {
  row.comm().share_memory();
  column.comm().share_memory();
}

void ProcessGrid::reduce(std::span<std::uint64_t> values, Reduction how) const {
  row.comm().reduce(values, how);
  column.comm().reduce(values, how);
}

void GridComm::exchange(std::span<const ConstBytes> outgoing,
                        std::span<const Bytes> incoming) const {
  if (cpu_backend) return comm_.exchange(outgoing, incoming);
  const int self = comm_.rank();
  if (outgoing[self].data() != incoming[self].data()) {
    copy_on_device(incoming[self].data(), outgoing[self].data(), outgoing[self].size());
  }
  wait_for_kernels();
  if (gpu_aware_) return comm_.exchange(outgoing, incoming, Memory::device);

  std::vector<std::vector<std::byte>> received(size());
  std::vector<Bytes> on_host(size());
  for (int rank = 0; rank < size(); ++rank) {
    if (rank != self) received[rank].resize(incoming[rank].size());
    on_host[rank] = received[rank];
  }
  comm_.exchange(StagedMessages(outgoing, self).spans, on_host);
  for (int rank = 0; rank < size(); ++rank) {
    copy_to_device(incoming[rank].data(), on_host[rank].data(), on_host[rank].size());
  }
}

Piggyback GridComm::exchange_unsized(std::span<const ConstBytes> outgoing,
                                     const Comm::MakeRoom& make_room,
                                     const Piggyback& piggyback) const {
  if (cpu_backend) return comm_.exchange_unsized(outgoing, make_room, piggyback);
  const int self = comm_.rank();
  const ConstBytes own = outgoing[self];
  std::byte* room = nullptr;
  std::uint64_t before_own = 0;
  std::vector<std::byte> received;  // Everything but this rank's own part, which stays put.
  const auto make_rooms = [&](std::span<const std::uint64_t> sizes) {
    std::vector<std::uint64_t> all(sizes.begin(), sizes.end());
    all[self] = own.size();
    room = make_room(all);
    before_own = std::reduce(sizes.begin(), sizes.begin() + self);
    if (gpu_aware_) return room;
    received.resize(std::reduce(sizes.begin(), sizes.end()));
    return received.data();
  };
  wait_for_kernels();
  const Piggyback sums =
      gpu_aware_
          ? comm_.exchange_unsized(outgoing, make_rooms, piggyback, Memory::device)
          : comm_.exchange_unsized(StagedMessages(outgoing, self).spans, make_rooms, piggyback);
  copy_on_device(room + before_own, own.data(), own.size());
  if (!gpu_aware_) {
    copy_to_device(room, received.data(), before_own);
    copy_to_device(room + before_own + own.size(), received.data() + before_own,
                   received.size() - before_own);
  }
  return sums;
}

void GridComm::gather_in_place(std::span<const Bytes> parts) const {
  exchange(std::vector<ConstBytes>(size(), parts[comm_.rank()]), parts);
}

Array<std::uint64_t> GridComm::sum_segments(const std::uint64_t* all, std::size_t length) const {
  const int ranks = size();
  const auto parts = allocate<std::uint64_t>("brink::segments", ranks * length);
  std::vector<ConstBytes> outgoing(ranks);
  std::vector<Bytes> incoming(ranks);
  for (int rank = 0; rank < ranks; ++rank) {
    outgoing[rank] = std::as_bytes(std::span(all + rank * length, length));
    incoming[rank] = std::as_writable_bytes(std::span(parts.data() + rank * length, length));
  }
  exchange(outgoing, incoming);
  if (ranks == 1) return parts;

  const auto sums = allocate<std::uint64_t>("brink::segment_sums", length);
  for_each_index(
      "brink::sum_segments", length, KOKKOS_LAMBDA(std::uint64_t i) {
        sums[i] = 0;
        for (int rank = 0; rank < ranks; ++rank) sums[i] += parts[rank * length + i];
      });
  return sums;
}

}  // namespace brink::detail
