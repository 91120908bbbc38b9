// The all-to-all of bytes. A message goes through shared memory where the ranks have that, the
// bytes are the host's and they fit; every other message goes through MPI.

#include <cstring>

#include "comm/comm_state.hpp"
#include "comm/mpi_check.hpp"
#include "comm/observed.hpp"

namespace brink {
namespace {

using detail::check_mpi;
using detail::Observed;

constexpr int payload_tag = 1;
constexpr int header_tag = 2;

/// Up to this many ranks, each sends every other its header with a short payload attached. Beyond,
/// the headers go by `MPI_Alltoall`, which needs far fewer messages.
constexpr int most_ranks_for_direct_headers = 32;
/// With its header, such a payload stays under the 4 KiB that Open MPI sends with no handshake.
constexpr std::size_t attached_payload_bytes = 3968;

/// Tells a receiver what is coming.
struct PayloadHeader {
  std::uint64_t size;
  Piggyback piggyback;
};

/// One call of `Comm::exchange` or `Comm::exchange_unsized`.
class AllToAll {
 public:
  AllToAll(const Comm& comm, detail::CommState& state, std::span<const ConstBytes> outgoing,
           Memory memory)
      : state_(state),
        outgoing_(outgoing),
        memory_(memory),
        shared_(memory == Memory::host ? state.shared_memory.get() : nullptr),
        rank_(comm.rank()),
        ranks_(comm.size()) {}

  void run_sized(std::span<const Bytes> incoming) {
    start_sends({});
    if (detail::traffic_is_observed()) wait_for_senders(incoming);
    const Observed moving(Activity::move);
    for_each_sender([&](int peer) {
      const std::byte* in_shared_memory = nullptr;
      if (shared_ != nullptr) {
        const auto message = shared_->read(peer, state_.comm);
        detail::check_size(message.size, incoming[peer].size());
        in_shared_memory = message.data;
      }
      receive(peer, in_shared_memory, incoming[peer]);
    });
    detail::check_size(outgoing_[rank_].size(), incoming[rank_].size());
    copy_own_part(incoming[rank_].data());
    finish();
  }

  Piggyback run_unsized(const Comm::MakeRoom& make_room, const Piggyback& piggyback) {
    state_.sizes.assign(ranks_, outgoing_[rank_].size());
    state_.arrived_early.assign(ranks_, nullptr);
    sums_ = piggyback;
    if (shared_ != nullptr) {
      swap_headers_in_shared_memory(piggyback);
    } else if (memory_ == Memory::host && ranks_ <= most_ranks_for_direct_headers) {
      swap_headers_directly(piggyback);
    } else {
      swap_headers_collectively(piggyback);
    }
    std::byte* next = make_room(state_.sizes);
    const Observed moving(Activity::move);
    for (int peer = 0; peer < ranks_; next += state_.sizes[peer++]) {
      if (peer == rank_) {
        copy_own_part(next);
      } else {
        receive(peer, state_.arrived_early[peer], {next, state_.sizes[peer]});
      }
    }
    finish();
    return sums_;
  }

 private:
  // Each rank starts with its neighbour, so that they do not all send to rank 0 at once.
  template <class Visit>
  void for_each_receiver(Visit visit) const {
    for (int peer = rank_ + 1; peer < ranks_; ++peer) visit(peer);
    for (int peer = 0; peer < rank_; ++peer) visit(peer);
  }
  template <class Visit>
  void for_each_sender(Visit visit) const {
    for (int peer = rank_ - 1; peer >= 0; --peer) visit(peer);
    for (int peer = ranks_ - 1; peer > rank_; --peer) visit(peer);
  }

  void count_payload(int peer) const {
    if (outgoing_[peer].empty()) return;
    detail::count_sent(state_.world_ranks[peer], outgoing_[peer].size());
  }

  void send_by_mpi(int peer) {
    detail::for_each_piece(outgoing_[peer], state_.message_limit,
                           [&](const std::byte* piece, int length) {
                             check_mpi(MPI_Isend(piece, length, MPI_BYTE, peer, payload_tag,
                                                 state_.comm, &state_.sends.emplace_back()));
                           });
  }

  void start_sends(const Piggyback& piggyback) {
    const Observed moving(Activity::move);
    if (shared_ != nullptr) shared_->begin_round();
    for_each_receiver([&](int peer) {
      count_payload(peer);
      if (shared_ != nullptr && shared_->publish(peer, outgoing_[peer], piggyback)) return;
      send_by_mpi(peer);
    });
  }

  /// Only so that a profile can tell waiting from moving. It sends nothing.
  void wait_for_senders(std::span<const Bytes> incoming) const {
    const Observed waiting(Activity::wait);
    for_each_sender([&](int peer) {
      if (shared_ != nullptr) {
        shared_->read(peer, state_.comm);
      } else if (!incoming[peer].empty()) {
        check_mpi(MPI_Probe(peer, payload_tag, state_.comm, MPI_STATUS_IGNORE));
      }
    });
  }

  void note_header(int peer, const PayloadHeader& header, const std::byte* payload) {
    state_.sizes[peer] = header.size;
    state_.arrived_early[peer] = payload;
    for (std::size_t i = 0; i < sums_.size(); ++i) sums_[i] += header.piggyback[i];
  }

  void swap_headers_in_shared_memory(const Piggyback& piggyback) {
    start_sends(piggyback);
    const Observed waiting(Activity::wait);
    for_each_sender([&](int peer) {
      const auto message = shared_->read(peer, state_.comm);
      note_header(peer, {message.size, message.piggyback}, message.data);
    });
  }

  void swap_headers_directly(const Piggyback& piggyback) {
    const std::size_t most_attached = std::min(attached_payload_bytes, state_.message_limit);
    const std::size_t pitch = sizeof(PayloadHeader) + most_attached;
    state_.outgoing_headers.resize(ranks_ * pitch);
    state_.incoming_headers.resize(ranks_ * pitch);
    for_each_sender([&](int peer) {
      check_mpi(MPI_Irecv(&state_.incoming_headers[peer * pitch], pitch, MPI_BYTE, peer, header_tag,
                          state_.comm, &state_.receives.emplace_back()));
    });
    for_each_receiver([&](int peer) {
      const Observed moving(Activity::move);
      count_payload(peer);
      const PayloadHeader header{outgoing_[peer].size(), piggyback};
      const std::size_t attached = header.size <= most_attached ? header.size : 0;
      std::byte* const message = &state_.outgoing_headers[peer * pitch];
      std::memcpy(message, &header, sizeof(header));
      std::copy_n(outgoing_[peer].data(), attached, message + sizeof(header));
      check_mpi(MPI_Isend(message, sizeof(header) + attached, MPI_BYTE, peer, header_tag,
                          state_.comm, &state_.sends.emplace_back()));
      if (attached == 0) send_by_mpi(peer);
    });
    const Observed waiting(Activity::wait);
    wait_for(state_.receives);
    for_each_sender([&](int peer) {
      const std::byte* const message = &state_.incoming_headers[peer * pitch];
      PayloadHeader header{};
      std::memcpy(&header, message, sizeof(header));
      note_header(peer, header, header.size <= most_attached ? message + sizeof(header) : nullptr);
    });
  }

  void swap_headers_collectively(const Piggyback& piggyback) {
    start_sends(piggyback);
    const Observed waiting(Activity::wait);
    std::vector<PayloadHeader> headers;
    for (const ConstBytes bytes : outgoing_) headers.push_back({bytes.size(), piggyback});
    check_mpi(MPI_Alltoall(MPI_IN_PLACE, 0, MPI_BYTE, headers.data(), sizeof(PayloadHeader),
                           MPI_BYTE, state_.comm));
    for_each_sender([&](int peer) { note_header(peer, headers[peer], nullptr); });
  }

  /// Copies a payload that has `arrived`, or else has MPI bring it.
  void receive(int peer, const std::byte* arrived, Bytes into) {
    if (arrived != nullptr) {
      std::copy_n(arrived, into.size(), into.data());
      return;
    }
    detail::for_each_piece(into, state_.message_limit, [&](std::byte* piece, int length) {
      state_.expected_lengths.push_back(length);
      check_mpi(MPI_Irecv(piece, length, MPI_BYTE, peer, payload_tag, state_.comm,
                          &state_.receives.emplace_back()));
    });
  }

  void copy_own_part(std::byte* into) const {
    const ConstBytes own = outgoing_[rank_];
    if (memory_ == Memory::host && own.data() != into) std::copy(own.begin(), own.end(), into);
  }

  /// One at a time, since Open MPI 4's `MPI_Waitall` can hang on a request that has already failed.
  void wait_for(std::vector<MPI_Request>& requests) {
    state_.statuses.resize(requests.size());
    for (std::size_t i = 0; i < requests.size(); ++i) {
      check_mpi(MPI_Wait(&requests[i], &state_.statuses[i]));
    }
    requests.clear();
  }

  void finish() {
    wait_for(state_.receives);
    // MPI reports a message that is too long, but not one that is too short.
    for (std::size_t i = 0; i < state_.expected_lengths.size(); ++i) {
      int length = 0;
      check_mpi(MPI_Get_count(&state_.statuses[i], MPI_BYTE, &length));
      detail::check_size(length, state_.expected_lengths[i]);
    }
    state_.expected_lengths.clear();
    wait_for(state_.sends);
  }

  detail::CommState& state_;
  std::span<const ConstBytes> outgoing_;
  Memory memory_;
  detail::SharedMemoryTransport* shared_;
  int rank_;
  int ranks_;
  Piggyback sums_{};
};

}  // namespace

void Comm::exchange(std::span<const ConstBytes> outgoing, std::span<const Bytes> incoming,
                    Memory memory) const {
  AllToAll(*this, *state_, outgoing, memory).run_sized(incoming);
}

Piggyback Comm::exchange_unsized(std::span<const ConstBytes> outgoing, const MakeRoom& make_room,
                                 const Piggyback& piggyback, Memory memory) const {
  return AllToAll(*this, *state_, outgoing, memory).run_unsized(make_room, piggyback);
}

}  // namespace brink
