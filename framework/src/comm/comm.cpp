#include "brink/comm/comm.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "comm/comm_state.hpp"
#include "comm/mpi_check.hpp"
#include "comm/observed.hpp"
#include "comm/shared_mapping.hpp"

namespace brink {
namespace {

using detail::check_mpi;
using detail::Observed;

template <class T>
void reduce_in_place(const detail::CommState& state, std::span<T> values, MPI_Datatype type,
                     Reduction how) {
  const Observed waiting(Activity::wait);
  MPI_Op op = how == Reduction::sum ? MPI_SUM : how == Reduction::min ? MPI_MIN : MPI_MAX;
  const std::size_t limit = std::max<std::size_t>(state.message_limit / sizeof(T), 1);
  detail::for_each_piece(values, limit, [&](T* piece, int length) {
    check_mpi(MPI_Allreduce(MPI_IN_PLACE, piece, length, type, op, state.comm));
  });
}

/// Sends a few bytes to every other rank, and calls `take(peer, bytes)` for what each has sent.
template <class Take>
void swap_in_shared_memory(const Comm& comm, const detail::CommState& state, ConstBytes mine,
                           Take take) {
  const Observed waiting(Activity::wait);
  detail::SharedMemoryTransport& transport = *state.shared_memory;
  transport.begin_round();
  for (int peer = 0; peer < comm.size(); ++peer) {
    if (peer != comm.rank()) transport.publish(peer, mine, {});
  }
  for (int peer = 0; peer < comm.size(); ++peer) {
    if (peer == comm.rank()) continue;
    const auto theirs = transport.read(peer, state.comm);
    detail::check_size(theirs.size, mine.size());
    take(peer, theirs.data);
  }
}

void reduce_in_shared_memory(const Comm& comm, const detail::CommState& state,
                             std::span<std::uint64_t> values, Reduction how) {
  swap_in_shared_memory(comm, state, std::as_bytes(values), [&](int, const std::byte* theirs) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      std::uint64_t other = 0;
      std::memcpy(&other, theirs + i * sizeof(other), sizeof(other));
      values[i] = how == Reduction::sum   ? values[i] + other
                  : how == Reduction::min ? std::min(values[i], other)
                                          : std::max(values[i], other);
    }
  });
}

bool fits_shared_memory(const detail::CommState& state, std::size_t bytes) {
  return state.shared_memory && bytes <= detail::SharedMemoryTransport::inline_bytes;
}

}  // namespace

detail::CommState::~CommState() {
  int finalized = 0;
  MPI_Finalized(&finalized);
  if (finalized == 0) MPI_Comm_free(&comm);
}

void detail::check_size(std::uint64_t size, std::uint64_t expected) {
  if (size == expected) return;
  throw std::runtime_error(
      fmt::format("{} bytes arrived where {} were expected: the ranks' collective calls differ",
                  size, expected));
}

Comm::Comm(MPI_Comm parent, std::size_t message_limit) {
  if (parent == MPI_COMM_NULL) throw std::invalid_argument("a Comm cannot be MPI_COMM_NULL");
  MPI_Comm duplicate = MPI_COMM_NULL;
  check_mpi(MPI_Comm_dup(parent, &duplicate));
  *this = owning(duplicate, message_limit);
}

Comm Comm::owning(MPI_Comm owned, std::size_t message_limit) {
  Comm comm;
  comm.state_ = std::make_shared<detail::CommState>();
  comm.state_->comm = owned;
  comm.state_->message_limit = message_limit;
  check_mpi(MPI_Comm_rank(owned, &comm.rank_));
  check_mpi(MPI_Comm_size(owned, &comm.size_));
  int world_rank = 0;
  check_mpi(MPI_Comm_rank(MPI_COMM_WORLD, &world_rank));
  comm.state_->world_ranks = comm.gather_all(world_rank);
  return comm;
}

const std::vector<int>& Comm::world_ranks() const { return state_->world_ranks; }

Comm Comm::split(int color) const {
  MPI_Comm part = MPI_COMM_NULL;
  check_mpi(MPI_Comm_split(state_->comm, color, rank_, &part));
  return owning(part, state_->message_limit);
}

Comm Comm::node() const {
  MPI_Comm part = MPI_COMM_NULL;
  check_mpi(MPI_Comm_split_type(state_->comm, MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &part));
  return owning(part, state_->message_limit);
}

void Comm::share_memory() const {
  state_->shared_memory = detail::SharedMemoryTransport::open(*this, state_->message_limit);
}

std::shared_ptr<std::byte> Comm::map_shared(std::size_t bytes) const {
  return size_ == 1 || state_->shared_memory ? detail::map_on_node(*this, bytes) : nullptr;
}

void Comm::barrier() const {
  if (size_ == 1) return;
  if (state_->shared_memory) return reduce_in_shared_memory(*this, *state_, {}, Reduction::sum);
  const Observed waiting(Activity::wait);
  check_mpi(MPI_Barrier(state_->comm));
}

void Comm::run_and_share_errors(const std::function<void()>& work) const {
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
  } catch (...) {
    message = fmt::format("rank {} threw something other than a std::exception", rank_);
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
  if (fits_shared_memory(*state_, values.size_bytes())) {
    return reduce_in_shared_memory(*this, *state_, values, how);
  }
  if (how == Reduction::sum) return reduce_in_place(*state_, values, MPI_UINT64_T, how);
  // Some MPI releases compare unsigned values as signed. With the top bit flipped, a signed
  // comparison gives the unsigned order.
  const auto flip = [&] {
    for (std::uint64_t& value : values) value ^= std::uint64_t{1} << 63;
  };
  flip();
  reduce_in_place(*state_, values, MPI_INT64_T, how);
  flip();
}

void Comm::reduce(std::span<double> values, Reduction how) const {
  if (size_ > 1) reduce_in_place(*state_, values, MPI_DOUBLE, how);
}

std::uint64_t Comm::sum_before(std::uint64_t value) const {
  const Observed waiting(Activity::wait);
  std::uint64_t before = 0;
  check_mpi(MPI_Exscan(&value, &before, 1, MPI_UINT64_T, MPI_SUM, state_->comm));
  return is_root() ? 0 : before;  // MPI leaves rank 0's result undefined.
}

void Comm::gather_all_bytes(ConstBytes mine, Bytes all) const {
  const auto place = [&](int rank, const std::byte* bytes) {
    std::copy_n(bytes, mine.size(), &all[rank * mine.size()]);
  };
  place(rank_, mine.data());
  if (size_ == 1) return;
  if (fits_shared_memory(*state_, mine.size())) {
    return swap_in_shared_memory(*this, *state_, mine, place);
  }
  const Observed waiting(Activity::wait);
  const auto length = static_cast<int>(mine.size());
  check_mpi(
      MPI_Allgather(mine.data(), length, MPI_BYTE, all.data(), length, MPI_BYTE, state_->comm));
}

void Comm::broadcast_bytes(Bytes bytes, int from) const {
  if (size_ == 1) return;
  const Observed waiting(Activity::wait);
  detail::for_each_piece(bytes, state_->message_limit, [&](std::byte* piece, int length) {
    check_mpi(MPI_Bcast(piece, length, MPI_BYTE, from, state_->comm));
  });
}

std::vector<std::uint64_t> Comm::swap_counts(std::span<const std::uint64_t> counts) const {
  const Observed waiting(Activity::wait);
  std::vector<std::uint64_t> received(size_);
  check_mpi(
      MPI_Alltoall(counts.data(), 1, MPI_UINT64_T, received.data(), 1, MPI_UINT64_T, state_->comm));
  return received;
}

}  // namespace brink
