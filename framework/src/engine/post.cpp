#include "brink/engine/detail/post.hpp"

#include <cstring>

#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

/// Data of the execution space where the host can read it: in place, or copied into `buffer`.
template <class T>
const T* readable(const T* data, std::size_t count, std::vector<T>& buffer) {
  if constexpr (runs_on_host) return data;
  if (buffer.size() < count) buffer.resize(count);
  copy_bytes(buffer.data(), data, count * sizeof(T));
  return buffer.data();
}

}  // namespace

void Post::prepare(std::size_t letter_size, std::uint32_t chunks) {
  if (chunks == 0) chunks = greater(32U, 2 * Crew::most_groups());
  letter_size_ = letter_size;
  grow(letters_, "brink::letters", letter_size * chunk_letters * chunks);
  grow(next_spans_, "brink::next_spans", Crew::most_groups());
  if (room_.chunks.size() != chunks) {
    room_.chunks = SlotAllocator(chunks);
    counts_ = filled<std::uint32_t>("brink::letter_counts", MailRoom::first_chunk + chunks, 0);
  }
  room_.letters = letters_.data();
  room_.counts = counts_.data();
  room_.next_spans = next_spans_.data();
}

Post::Envelope Post::sort_letters(std::uint32_t stride, std::uint64_t frontier_size) {
  const std::uint32_t* const counts = readable(counts_.data(), counts_.size(), host_counts_);
  const Envelope envelope{frontier_size, counts[MailRoom::unfinished]};
  const std::uint32_t chunks_used = counts[MailRoom::chunks_used];
  const std::size_t chunk_size = chunk_letters * letter_size_;
  const std::byte* const chunks =
      readable(letters_.data(), chunks_used * chunk_size, host_letters_);

  const Divider by_stride(stride);
  for (std::uint32_t chunk = 0; chunk < chunks_used; ++chunk) {
    const std::byte* const first = chunks + chunk * chunk_size;
    const std::byte* const end = first + counts[MailRoom::first_chunk + chunk] * letter_size_;
    for (const std::byte* letter = first; letter != end; letter += letter_size_) {
      std::uint32_t address = 0;
      std::memcpy(&address, letter, sizeof(address));
      const std::uint64_t rank = by_stride.quotient(address);
      std::vector<std::byte>& bag = bags_[rank];
      const std::size_t size = bag_sizes_[rank];
      if (bag.size() < size + letter_size_) bag.resize(2 * (size + letter_size_));
      std::byte* const copy = bag.data() + size;
      bag_sizes_[rank] = size + letter_size_;
      address -= rank * stride;
      // The usual size, which the compiler can then copy without a call.
      constexpr std::size_t usual = sizeof(Letter<std::uint64_t>);
      letter_size_ == usual ? std::memcpy(copy, letter, usual)
                            : std::memcpy(copy, letter, letter_size_);
      std::memcpy(copy, &address, sizeof(address));
    }
  }
  if constexpr (runs_on_host) {
    std::fill_n(counts_.data(), MailRoom::first_chunk + chunks_used, 0);
  } else {
    fill(counts_.data(), MailRoom::first_chunk + chunks_used, 0U);
  }
  room_.chunks.release_all();
  return envelope;
}

Post::Delivery Post::deliver(const Comm& line, std::uint32_t stride, std::uint64_t frontier_size) {
  const Region region("exchange");
  const auto ranks = static_cast<std::size_t>(line.size());
  if (bags_.size() < ranks) bags_.resize(ranks, std::vector<std::byte>(sizeof(Envelope)));
  if (incoming_.size() < ranks) incoming_.resize(ranks);
  bag_sizes_.assign(ranks, sizeof(Envelope));
  outgoing_.resize(ranks);

  const Envelope own = sort_letters(stride, frontier_size);
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    std::memcpy(bags_[rank].data(), &own, sizeof(own));
    outgoing_[rank] = {bags_[rank].data(), bag_sizes_[rank]};
  }
  line.exchange_unsized(outgoing_, incoming_);
  incoming_[line.rank()].assign(bags_[line.rank()].begin(),
                                bags_[line.rank()].begin() + sizeof(own));

  std::size_t bytes = 0;
  for (std::size_t rank = 0; rank < ranks; ++rank) bytes += incoming_[rank].size() - sizeof(own);
  if (arrived_.size() < bytes) grow(arrived_, "brink::arrived_letters", 2 * bytes);
  Delivery delivery{arrived_.data(), bytes / letter_size_, 0, false};
  std::byte* end = arrived_.data();
  for (std::size_t rank = 0; rank < ranks; ++rank) {
    const std::vector<std::byte>& bag = incoming_[rank];
    Envelope envelope{};
    std::memcpy(&envelope, bag.data(), sizeof(envelope));
    delivery.frontier_size += envelope.frontier_size;
    delivery.unfinished |= envelope.unfinished != 0;
    copy_bytes(end, bag.data() + sizeof(envelope), bag.size() - sizeof(envelope));
    end += bag.size() - sizeof(envelope);
  }
  return delivery;
}

}  // namespace brink::detail
