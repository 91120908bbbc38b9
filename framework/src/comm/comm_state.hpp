#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "brink/comm/comm.hpp"
#include "comm/shared_memory.hpp"

namespace brink::detail {

/// What the copies of a Comm share.
struct CommState {
  MPI_Comm comm = MPI_COMM_NULL;
  std::size_t message_limit = 0;
  std::vector<int> world_ranks;
  std::unique_ptr<SharedMemoryTransport> shared_memory;

  // An exchange reuses these, so that a short one allocates nothing.
  std::vector<MPI_Request> sends;
  std::vector<MPI_Request> receives;
  std::vector<MPI_Status> statuses;
  std::vector<int> expected_lengths;  ///< Of the receives.
  std::vector<std::uint64_t> sizes;
  std::vector<const std::byte*> arrived_early;
  std::vector<std::byte> outgoing_headers;
  std::vector<std::byte> incoming_headers;

  ~CommState();
};

/// Calls `visit(first element, length)` for pieces of at most `limit` elements.
template <class T, class Visit>
void for_each_piece(std::span<T> all, std::size_t limit, Visit visit) {
  for (std::size_t at = 0; at < all.size(); at += limit) {
    visit(all.data() + at, static_cast<int>(std::min(limit, all.size() - at)));
  }
}

/// Throws on this rank unless a message is as long as it should be.
void check_size(std::uint64_t size, std::uint64_t expected);

}  // namespace brink::detail
