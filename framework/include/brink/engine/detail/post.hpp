#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/engine/detail/mail.hpp"

namespace brink::detail {

/// Carries the letters in the pool to their owners.
class Post {
 public:
  struct Delivery {
    const void* letters;  ///< For this rank, until the next delivery.
    std::uint64_t count;
    std::uint64_t frontier_size;  ///< Summed over the ranks.
    bool unfinished;              ///< Whether any of them needs another round.
  };

  void prepare(std::size_t letter_size, std::uint32_t chunks);

  MailRoom& room() { return room_; }

  /// Collective, in one round trip. Rank r of `line` owns the addresses from r * `stride`.
  Delivery deliver(const Comm& line, std::uint32_t stride, std::uint64_t frontier_size);

 private:
  struct Envelope {
    std::uint64_t frontier_size;
    std::uint64_t unfinished;
  };

  Envelope sort_letters(std::uint32_t stride, std::uint64_t frontier_size);

  MailRoom room_;
  std::size_t letter_size_ = 0;
  Array<std::byte> letters_;
  Array<std::uint32_t> counts_;
  Array<std::uint64_t> next_spans_;
  Array<std::byte> arrived_;

  std::vector<std::uint32_t> host_counts_;
  std::vector<std::byte> host_letters_;
  std::vector<std::vector<std::byte>> bags_;  // An envelope and then letters, for each rank.
  std::vector<std::size_t> bag_sizes_;
  std::vector<ConstBytes> outgoing_;
  std::vector<std::vector<std::byte>> incoming_;
};

}  // namespace brink::detail
