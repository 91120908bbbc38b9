#include "brink/comm/comm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <numeric>
#include <utility>

#include "comm/board.hpp"
#include "comm/observed.hpp"

namespace brink {
namespace {

using detail::ObservedCollective;

constexpr int transfer_tag = 1;

/// Calls `visit(first element, length)` for pieces of at most `limit` elements.
template <class T, class Visit>
void for_each_piece(std::span<T> all, std::size_t limit, Visit visit) {
  for (std::size_t at = 0; at < all.size(); at += limit) {
    visit(all.data() + at, static_cast<int>(std::min(limit, all.size() - at)));
  }
}

template <class T>
void reduce_in_place(MPI_Comm comm, std::span<T> values, MPI_Datatype type, Reduction how,
                     std::size_t message_limit) {
  const ObservedCollective observed(comm);
  MPI_Op op = how == Reduction::sum ? MPI_SUM : how == Reduction::min ? MPI_MIN : MPI_MAX;
  for_each_piece(values, std::max<std::size_t>(message_limit / sizeof(T), 1),
                 [&](T* piece, int n) { MPI_Allreduce(MPI_IN_PLACE, piece, n, type, op, comm); });
}

void reduce_on_board(detail::Board& board, const Comm& comm, MPI_Comm raw,
                     std::span<std::uint64_t> values, Reduction how) {
  board.pin([&](int) { return std::as_bytes(values); });
  for (int peer = 0; peer < comm.size(); ++peer) {
    if (peer == comm.rank()) continue;
    const std::byte* theirs = board.read(peer, raw).value().data();
    for (std::uint64_t& value : values) {
      std::uint64_t other = 0;
      std::memcpy(&other, std::exchange(theirs, theirs + sizeof(other)), sizeof(other));
      value = how == Reduction::sum   ? value + other
              : how == Reduction::min ? std::min(value, other)
                                      : std::max(value, other);
    }
  }
}

}  // namespace

struct Comm::Handle {
  MPI_Comm comm = MPI_COMM_NULL;
  std::vector<int> top_ranks;  // Each member's rank before any split.
  std::vector<MPI_Request> transfers;
  std::unique_ptr<detail::Board> board;

  std::optional<ConstBytes> pinned_by(int peer) const {
    return board ? board->read(peer, comm) : std::nullopt;
  }

  ~Handle() {
    int finalized = 0;
    MPI_Finalized(&finalized);
    if (finalized == 0) MPI_Comm_free(&comm);
  }
};

Comm::Comm(MPI_Comm parent, std::size_t message_limit) : message_limit_(message_limit) {
  MPI_Comm duplicate = MPI_COMM_NULL;
  MPI_Comm_dup(parent, &duplicate);
  adopt(duplicate);
  handle_->top_ranks.resize(size_);
  std::iota(handle_->top_ranks.begin(), handle_->top_ranks.end(), 0);
}

Comm::Comm(const Comm& parent, MPI_Comm owned) : message_limit_(parent.message_limit_) {
  adopt(owned);
  handle_->top_ranks = gather_all(parent.handle_->top_ranks[parent.rank_]);
}

void Comm::adopt(MPI_Comm owned) {
  handle_ = std::make_shared<Handle>();
  handle_->comm = owned;
  MPI_Comm_rank(owned, &rank_);
  MPI_Comm_size(owned, &size_);
}

Comm Comm::split(int color) const {
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split(handle_->comm, color, rank_, &part);
  return {*this, part};
}

Comm Comm::node() const {
  MPI_Comm part = MPI_COMM_NULL;
  MPI_Comm_split_type(handle_->comm, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &part);
  return {*this, part};
}

void Comm::share_memory() const { handle_->board = detail::Board::open(*this, message_limit_); }

void Comm::barrier() const {
  if (size_ == 1) return;
  const ObservedCollective observed(handle_->comm);
  MPI_Barrier(handle_->comm);
}

void Comm::agree(const std::function<void()>& work) const {
  std::string message;
  bool failed = true;
  bool bad_input = false;
  try {
    work();
    failed = false;
  } catch (const InputError& error) {
    message = error.what();
    bad_input = true;
  } catch (const Error& error) {
    message = error.what();
  } catch (const std::bad_alloc&) {
    message = fmt::format("rank {} ran out of memory", rank_);
  } catch (const std::exception& error) {
    message = fmt::format("rank {}: {}", rank_, error.what());
  }
  const auto first_failed = static_cast<int>(min<std::uint64_t>(failed ? rank_ : size_));
  if (first_failed == size_) return;
  broadcast(message, first_failed);
  broadcast(bad_input, first_failed);
  if (bad_input) throw InputError(message);
  throw Error(message);
}

void Comm::reduce(std::span<std::uint64_t> values, Reduction how) const {
  if (size_ == 1) return;
  if (handle_->board && values.size_bytes() <= detail::Board::note_text) {
    const ObservedCollective observed(handle_->comm);
    return reduce_on_board(*handle_->board, *this, handle_->comm, values, how);
  }
  if (how == Reduction::sum) {
    return reduce_in_place(handle_->comm, values, MPI_UINT64_T, how, message_limit_);
  }
  // Some MPI releases compare unsigned values as signed. With the top bit flipped, a signed
  // comparison gives the unsigned order.
  const auto flip = [&] {
    for (std::uint64_t& value : values) value ^= std::uint64_t{1} << 63;
  };
  flip();
  reduce_in_place(handle_->comm, values, MPI_INT64_T, how, message_limit_);
  flip();
}

void Comm::reduce(std::span<double> values, Reduction how) const {
  if (size_ > 1) reduce_in_place(handle_->comm, values, MPI_DOUBLE, how, message_limit_);
}

std::uint64_t Comm::sum_before(std::uint64_t value) const {
  const ObservedCollective observed(handle_->comm);
  std::uint64_t before = 0;
  MPI_Exscan(&value, &before, 1, MPI_UINT64_T, MPI_SUM, handle_->comm);
  return is_root() ? 0 : before;  // MPI leaves rank 0's result undefined.
}

void Comm::gather_all_bytes(ConstBytes mine, Bytes all) const {
  const ObservedCollective observed(handle_->comm);
  const auto length = static_cast<int>(mine.size());
  MPI_Allgather(mine.data(), length, MPI_BYTE, all.data(), length, MPI_BYTE, handle_->comm);
}

void Comm::broadcast_bytes(Bytes bytes, int from) const {
  if (size_ == 1) return;
  const ObservedCollective observed(handle_->comm);
  for_each_piece(bytes, message_limit_, [&](std::byte* piece, int length) {
    MPI_Bcast(piece, length, MPI_BYTE, from, handle_->comm);
  });
}

std::vector<std::uint64_t> Comm::swap_counts(std::span<const std::uint64_t> counts) const {
  const ObservedCollective observed(handle_->comm);
  std::vector<std::uint64_t> received(size_);
  MPI_Alltoall(counts.data(), 1, MPI_UINT64_T, received.data(), 1, MPI_UINT64_T, handle_->comm);
  return received;
}

void Comm::start_sends(std::span<const ConstBytes> outgoing, bool mark_ends) const {
  detail::Board* const board = handle_->board.get();
  if (board != nullptr) board->pin([&](int peer) { return outgoing[peer]; });
  for (int distance = 1; distance < size_; ++distance) {
    const int peer = (rank_ + distance) % size_;
    const ConstBytes bytes = outgoing[peer];
    if (!bytes.empty()) detail::count_sent(handle_->top_ranks[peer], bytes.size());
    if (board != nullptr && board->pinned_for(peer)) continue;
    const auto send = [&](const std::byte* piece, int length) {
      MPI_Isend(piece, length, MPI_BYTE, peer, transfer_tag, handle_->comm,
                &handle_->transfers.emplace_back());
    };
    for_each_piece(bytes, message_limit_, send);
    // A receiver that does not know the size stops at the first piece below the limit.
    if (mark_ends && bytes.size() % message_limit_ == 0) send(bytes.data(), 0);
  }
}

void Comm::finish_transfers() const {
  auto& transfers = handle_->transfers;
  if (transfers.empty()) return;
  MPI_Waitall(static_cast<int>(transfers.size()), transfers.data(), MPI_STATUSES_IGNORE);
  transfers.clear();
}

void Comm::exchange(std::span<const ConstBytes> outgoing, std::span<const Bytes> incoming) const {
  const ObservedCollective observed(handle_->comm);
  start_sends(outgoing, false);
  for (int distance = 1; distance < size_; ++distance) {
    const int peer = (rank_ + size_ - distance) % size_;
    if (const auto pinned = handle_->pinned_by(peer)) {
      std::ranges::copy(*pinned, incoming[peer].data());
      continue;
    }
    for_each_piece(incoming[peer], message_limit_, [&](std::byte* piece, int length) {
      MPI_Irecv(piece, length, MPI_BYTE, peer, transfer_tag, handle_->comm,
                &handle_->transfers.emplace_back());
    });
  }
  const ConstBytes own = outgoing[rank_];
  if (!own.empty() && own.data() != incoming[rank_].data()) {
    std::memcpy(incoming[rank_].data(), own.data(), own.size());
  }
  finish_transfers();
}

void Comm::exchange_unsized(std::span<const ConstBytes> outgoing,
                            std::span<std::vector<std::byte>> incoming) const {
  const ObservedCollective observed(handle_->comm);
  start_sends(outgoing, true);
  for (int distance = 1; distance < size_; ++distance) {
    const int peer = (rank_ + size_ - distance) % size_;
    if (const auto pinned = handle_->pinned_by(peer)) {
      incoming[peer].assign(pinned->begin(), pinned->end());
      continue;
    }
    std::size_t received = 0;
    int length = 0;
    do {
      MPI_Message message = MPI_MESSAGE_NULL;
      MPI_Status status;
      MPI_Mprobe(peer, transfer_tag, handle_->comm, &message, &status);
      MPI_Get_count(&status, MPI_BYTE, &length);
      incoming[peer].resize(received + length);
      MPI_Mrecv(incoming[peer].data() + received, length, MPI_BYTE, &message, MPI_STATUS_IGNORE);
      received += length;
    } while (static_cast<std::size_t>(length) == message_limit_);
  }
  finish_transfers();
}

}  // namespace brink
