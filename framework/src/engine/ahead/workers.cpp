#include "brink/engine/detail/ahead/workers.hpp"

#include <chrono>
#include <new>

#include "brink/profile/levels.hpp"
#include "brink/profile/region.hpp"
#include "comm/observed.hpp"
#include "engine/same_options.hpp"

namespace brink::detail {
namespace {

/// Large blocks keep neighbours on one thread, but a wavefront must still cover all threads. Where
/// hubs come first they must be spread, in blocks whose marks fill a cache line.
unsigned block_bits(const Graph& graph, unsigned threads) {
  constexpr std::uint32_t blocks_per_thread = 32;
  constexpr std::uint32_t smallest = 64 / sizeof(RadixHeap::Mark);
  const VertexSpace& space = *graph.storage().space;
  const std::uint32_t size = space.indexing.connected / (blocks_per_thread * threads);
  return highest_one(space.has_hubs ? smallest : max(size, smallest));
}

}  // namespace

std::unique_ptr<Workers> Workers::open(const Graph& graph) {
  const unsigned ranks = graph.comm().size();
  if (!cpu_backend || graph.grid_shape().columns != 1 || ranks > most_workers) return nullptr;
  const Comm& comm = graph.storage().grid().column.comm();
  const unsigned threads =
      min<std::uint64_t>(comm.min<std::uint64_t>(concurrency()), most_workers / ranks);
  const std::shared_ptr<std::byte> memory = comm.map_shared(threads * RingMemory::bytes_per_worker);
  std::unique_ptr<Workers> workers;
  if (memory) {
    comm.run_and_share_errors([&] { workers = std::make_unique<Workers>(graph, memory, threads); });
  }
  return workers;
}

Workers::Workers(const Graph& graph, std::shared_ptr<std::byte> memory, unsigned threads)
    : comm_(graph.storage().grid().column.comm()),
      memory_(std::move(memory)),
      rings_{memory_.get(), comm_.size() * threads},
      map_{Divider(graph.storage().indexing().stride), threads, block_bits(graph, threads)},
      states_(threads),
      marks_(allocate<RadixHeap::Mark>("brink::heap_marks", graph.storage().indexing().owned)) {}

void Workers::require_same(const TraverseOptions& options) const {
  const std::uint64_t own = options_checksum(options);
  require_same_options(comm_.sum(own), own, comm_.size());
}

std::uint64_t Workers::run(const std::function<void()>& launch) {
  const auto start = std::chrono::steady_clock::now();
  fill<RadixHeap::Mark>(marks_.data(), marks_.size(), 0);
  // A bound of 0 keeps the others from going on, or ending, before this worker has its sources.
  for (unsigned thread = 0; thread < map_.threads; ++thread) {
    new (&rings_.status(first_worker() + thread)) WorkerStatus{};
  }
  comm_.barrier();
  launch();
  std::uint64_t batches = 0;
  for (const WorkerState& state : states_) batches = max(batches, state.batches);
  // This also keeps a rank from starting again while another still reads its status.
  batches = comm_.max(batches);
  report(batches, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return batches;
}

void Workers::report(std::uint64_t batches, double seconds) const {
  LevelRecord record{.seconds = seconds, .steps = batches};
  for (const WorkerState& state : states_) {
    record.frontier += state.vertices;
    record.edges += state.arcs;
    for (unsigned worker = 0; worker < rings_.workers; ++worker) {
      const auto rank = static_cast<int>(worker / map_.threads);
      if (rank == comm_.rank() || state.bytes_sent[worker] == 0) continue;
      count_sent(comm_.world_ranks()[rank], state.bytes_sent[worker]);
      record.bytes += state.bytes_sent[worker];
    }
  }
  if (levels_wanted() && batches != 0) record_level(record);
}

}  // namespace brink::detail
