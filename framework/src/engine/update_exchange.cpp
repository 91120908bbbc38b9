#include "brink/engine/detail/update_exchange.hpp"

namespace brink::detail {

void UpdateExchange::prepare(std::size_t update_size, std::uint32_t chunks) {
  // With one thread that is a mebibyte of typical updates, which stays in its cache. Each group
  // needs a chunk to start with and one to move on to.
  constexpr std::uint32_t least_chunks = 32;
  if (chunks == 0) chunks = max(least_chunks, 2 * Crew::most_groups());
  grow(updates_, "brink::update_pool", update_size * updates_per_chunk * chunks);
  grow(next_spans_, "brink::next_spans", Crew::most_groups());
  if (pool_.chunks.size() != chunks) {
    pool_.chunks = SlotAllocator(chunks);
    counts_ = filled<std::uint32_t>("brink::update_counts", UpdatePool::first_chunk + chunks, 0);
  }
  pool_.updates = updates_.data();
  pool_.counts = counts_.data();
  pool_.next_spans = next_spans_.data();
}

}  // namespace brink::detail
