#include "brink/graph/detail/exchange.hpp"

#include <bit>

#include "brink/io/detail/edge_block.hpp"

namespace brink::detail {

std::uint64_t Exchange::batch_size() const {
  if (!cpu_backend) return max_block_edges;
  // A mebibyte of arcs, which stays in a core's cache between bucketing and sending.
  constexpr std::uint64_t records_per_thread = 1 << 17;
  // Shorter messages would spend their time on latency.
  constexpr std::uint64_t least_records_per_message = 4096;
  const std::uint64_t threads = ranks_.comm().max<std::uint64_t>(concurrency());
  return std::bit_ceil(
      max(records_per_thread * threads, least_records_per_message * ranks_.size()));
}

std::uint64_t Exchange::send_bytes(ExchangeBuffers& buffers, std::size_t record_size,
                                   Piggyback* piggyback) {
  outgoing_.resize(ranks_.size());
  for (std::size_t rank = 0; rank < outgoing_.size(); ++rank) {
    outgoing_[rank] = {buffers.outgoing.data() + starts_[rank] * record_size,
                       (starts_[rank + 1] - starts_[rank]) * record_size};
  }
  const auto make_room = [this, &buffers](std::span<const std::uint64_t> sizes) {
    arrived_.assign(sizes.begin(), sizes.end());
    std::uint64_t bytes = 0;
    for (const std::uint64_t size : sizes) bytes += size;
    // Spare room, so that batches of about the same size share one allocation.
    if (buffers.incoming.size() < bytes) grow(buffers.incoming, "brink::incoming", bytes * 3 / 2);
    return buffers.incoming.data();
  };
  const Piggyback sums =
      ranks_.exchange_unsized(outgoing_, make_room, piggyback ? *piggyback : Piggyback{});
  if (piggyback != nullptr) *piggyback = sums;
  std::uint64_t records = 0;
  for (std::uint64_t& size : arrived_) records += size /= record_size;
  return records;
}

void Exchange::send_bytes_back(const std::byte* answers, std::byte* at_positions,
                               std::size_t record_size) const {
  std::vector<ConstBytes> outgoing;
  std::vector<Bytes> incoming;
  for (int rank = 0; rank < ranks_.size(); ++rank) {
    answers += outgoing.emplace_back(answers, arrived_[rank] * record_size).size();
    incoming.emplace_back(at_positions + starts_[rank] * record_size,
                          (starts_[rank + 1] - starts_[rank]) * record_size);
  }
  ranks_.exchange(outgoing, incoming);
}

void Exchange::send_runs_of_bytes(const std::byte* items, const std::uint32_t* offsets,
                                  std::byte* arrived, const std::uint32_t* arrived_offsets,
                                  std::size_t item_size) const {
  const auto byte_at = [&](const std::uint32_t* offset) {
    return value_on_host(offset) * item_size;
  };
  std::vector<ConstBytes> outgoing;
  std::vector<Bytes> incoming;
  for (int rank = 0; rank < ranks_.size(); arrived_offsets += arrived_[rank++]) {
    outgoing.emplace_back(items + byte_at(offsets + starts_[rank]),
                          items + byte_at(offsets + starts_[rank + 1]));
    incoming.emplace_back(arrived + byte_at(arrived_offsets),
                          arrived + byte_at(arrived_offsets + arrived_[rank]));
  }
  ranks_.exchange(outgoing, incoming);
}

}  // namespace brink::detail
