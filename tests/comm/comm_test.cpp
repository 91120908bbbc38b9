#include <sys/mman.h>

#include <numeric>

#include "brink/comm/detail/even_split.hpp"
#include "brink/comm/detail/rank_buckets.hpp"
#include "support/catch.hpp"

using namespace brink;
using namespace brink::test;

namespace {

/// Memory that crashes the test when it is touched, except by the mock GPU-aware MPI below.
struct MockDeviceMemory {
  static inline const MockDeviceMemory* current = nullptr;

  explicit MockDeviceMemory(std::size_t size)
      : address(static_cast<std::byte*>(
            mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))),
        contents(size) {
    current = this;
  }
  ~MockDeviceMemory() {
    current = nullptr;
    munmap(address, contents.size());
  }

  static void* translate(const void* pointer) {
    auto* const byte = static_cast<std::byte*>(const_cast<void*>(pointer));
    if (current == nullptr || byte < current->address ||
        byte >= current->address + current->contents.size()) {
      return byte;
    }
    return &current->contents[byte - current->address];
  }

  std::byte* address;
  mutable std::vector<std::byte> contents;
};

Comm returning_errors() {
  // On the world itself, since MPICH raises a failed request's error there.
  MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
  return Comm(MPI_COMM_WORLD);
}

}  // namespace

int MPI_Isend(const void* data, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm,
              MPI_Request* request) {
  return PMPI_Isend(MockDeviceMemory::translate(data), count, type, to, tag, comm, request);
}

int MPI_Irecv(void* data, int count, MPI_Datatype type, int from, int tag, MPI_Comm comm,
              MPI_Request* request) {
  return PMPI_Irecv(MockDeviceMemory::translate(data), count, type, from, tag, comm, request);
}

TEST_CASE("reductions keep the order of unsigned values above 2^63") {
  const Comm comm(MPI_COMM_WORLD);
  if (GENERATE(false, true)) comm.share_memory();
  const std::uint64_t ranks = comm.size();
  const std::uint64_t mine = comm.is_root() ? ~std::uint64_t{0} : comm.rank();
  CHECK(comm.max(mine) == ~std::uint64_t{0});
  CHECK(comm.min(mine) == (ranks == 1 ? mine : 1));
  CHECK(comm.sum<std::uint64_t>(1ULL << 33) == ranks << 33);
  CHECK(comm.sum_before(1ULL << 33) == static_cast<std::uint64_t>(comm.rank()) << 33);
}

TEST_CASE("transfers above the message limit arrive whole") {
  const Comm comm(MPI_COMM_WORLD, GENERATE(7, 16, 1 << 20));
  if (GENERATE(false, true)) comm.share_memory();
  const auto message = [](int from, int to) {
    std::vector<int> items(static_cast<std::size_t>((from * 3 + to * 5) % 7) * 4);
    std::iota(items.begin(), items.end(), from * 1000 + to * 100);
    return items;
  };
  std::vector<std::vector<int>> mine(comm.size());
  std::vector<ConstBytes> outgoing(comm.size());
  for (int to = 0; to < comm.size(); ++to) {
    mine[to] = message(comm.rank(), to);
    outgoing[to] = std::as_bytes(std::span(mine[to]));
  }
  const auto unsized = detail::all_to_all<int>(comm, [&](int to) { return std::span(mine[to]); });
  auto sized = unsized;
  std::ranges::fill(sized.items, -1);
  std::vector<Bytes> incoming(comm.size());
  for (int from = 0; from < comm.size(); ++from) {
    incoming[from] = std::as_writable_bytes(sized.of(from));
  }
  comm.exchange(outgoing, incoming);

  for (int from = 0; from < comm.size(); ++from) {
    const std::vector<int> expected = message(from, comm.rank());
    CHECK(std::ranges::equal(sized.of(from), expected));
    CHECK(std::ranges::equal(unsized.of(from), expected));
  }
  std::string text = comm.is_root() ? std::string(100, 'x') : "";
  comm.broadcast(text);
  CHECK(text == std::string(100, 'x'));
}

TEST_CASE("rounds stay apart and sum their piggybacks, whichever way each message goes") {
  const Comm comm(MPI_COMM_WORLD);
  if (GENERATE(false, true)) comm.share_memory();
  // MPI takes host memory wherever it takes a device's.
  const Memory memory = GENERATE(Memory::host, Memory::device);
  const auto message = [](int round, int from, int to) {
    constexpr std::size_t lengths[] = {0, 32, 33, 3968, 3969, 700'000, 1'200'000, 1};
    const int variant = round % 3 == 0 ? round + from : round + from + 3 * to;
    return std::vector(lengths[variant % 8], static_cast<std::byte>(variant));
  };
  for (int round = 0; round < 24; ++round) {
    std::vector<std::vector<std::byte>> mine(comm.size());
    std::vector<ConstBytes> outgoing(comm.size());
    for (int to = 0; to < comm.size(); ++to) {
      mine[to] = message(round, comm.rank(), to);
      outgoing[to] = mine[round % 3 == 0 ? 0 : to];
    }
    detail::RankBuckets<std::byte> arrived;
    const Piggyback sums = comm.exchange_unsized(
        outgoing,
        [&](std::span<const std::uint64_t> sizes) {
          arrived = detail::RankBuckets<std::byte>(sizes);
          return arrived.items.data();
        },
        {static_cast<std::uint64_t>(comm.rank()), static_cast<std::uint64_t>(round)}, memory);
    const std::uint64_t ranks = comm.size();
    CHECK((sums == Piggyback{ranks * (ranks - 1) / 2, ranks * round}));
    for (int from = 0; from < comm.size(); ++from) {
      if (from == comm.rank() && memory == Memory::device) continue;
      CHECK(std::ranges::equal(arrived.of(from), message(round, from, comm.rank())));
    }
  }
}

TEST_CASE("only MPI touches device memory, though the ranks share host memory") {
  const Comm comm(MPI_COMM_WORLD);
  comm.share_memory();
  const MockDeviceMemory device(2 * comm.size());
  std::vector<ConstBytes> outgoing(comm.size());
  std::vector<Bytes> incoming(comm.size());
  for (int peer = 0; peer < comm.size(); ++peer) {
    device.contents[peer] = static_cast<std::byte>(10 * comm.rank() + peer);
    outgoing[peer] = {device.address + peer, 1};
    incoming[peer] = {device.address + comm.size() + peer, 1};
  }
  if (GENERATE(false, true)) {
    comm.exchange(outgoing, incoming, Memory::device);
  } else {
    comm.exchange_unsized(outgoing, [&](auto) { return incoming[0].data(); }, {}, Memory::device);
  }
  for (int peer = 0; peer < comm.size(); ++peer) {
    if (peer == comm.rank()) continue;
    CHECK(static_cast<int>(device.contents[comm.size() + peer]) == 10 * peer + comm.rank());
  }
}

TEST_CASE("a message of the wrong size is an error, and overruns nothing") {
  if (world().size() == 1) return;
  const Comm comm(returning_errors());
  if (GENERATE(false, true)) comm.share_memory();
  const std::vector<std::byte> payload(GENERATE(3, 9));
  std::vector<std::byte> room(16, std::byte{7});
  std::vector<ConstBytes> outgoing(comm.size());
  std::vector<Bytes> incoming(comm.size());
  if (comm.rank() == 0) outgoing[1] = payload;
  if (comm.rank() == 1) incoming[0] = std::span(room).first(6);
  const std::string message =
      message_of<std::runtime_error>([&] { comm.exchange(outgoing, incoming); });
  CHECK(message.empty() == (comm.rank() != 1));
  CHECK(std::count(room.begin() + 6, room.end(), std::byte{7}) == 10);
}

TEST_CASE("an error code from MPI becomes an exception") {
  const Comm comm(returning_errors());
  int value = 0;
  const std::string message =
      message_of<std::runtime_error>([&] { comm.broadcast(value, comm.size()); });
  CHECK(contains(message, "MPI failed") == (comm.size() > 1));
  CHECK(contains(message_of<std::exception>([] { Comm{MPI_COMM_NULL}; }), "MPI_COMM_NULL"));
}

TEST_CASE("answers come back in the order of the questions") {
  const Comm& comm = world();
  const detail::EvenSplit split(10, comm.size());
  const std::vector<std::uint64_t> questions{9, 0, 4, 9, 2};
  const auto answers = detail::ask(
      comm, std::span(questions), [&](std::uint64_t q) { return split.home(q); },
      [&](std::uint64_t q) { return q * 100 + comm.rank(); });
  for (std::size_t i = 0; i < questions.size(); ++i) {
    CHECK(answers[i] == questions[i] * 100 + split.home(questions[i]));
  }
}

TEST_CASE("an error on one rank becomes the same exception on all") {
  const Comm& comm = world();
  const auto fail_on_last = [&](auto exception) {
    return [&comm, exception] {
      comm.run_and_share_errors([&] {
        if (comm.rank() == comm.size() - 1) throw exception;
      });
    };
  };
  CHECK(message_of<InputError>(fail_on_last(InputError("line 3"))) == "line 3");
  CHECK(message_of<Error>(fail_on_last(std::bad_alloc())) ==
        "rank " + std::to_string(comm.size() - 1) + " ran out of memory");
  CHECK(contains(message_of<Error>(fail_on_last(42)), "other than a std::exception"));
}

TEST_CASE("ranks that share memory map one array, and others are told that they cannot") {
  const Comm comm = world().split(0);
  constexpr std::size_t bytes = 5000;  // Not whole pages.
  CHECK((comm.map_shared(bytes) != nullptr) == (comm.size() == 1));
  comm.share_memory();
  const std::shared_ptr<std::byte> memory = comm.map_shared(bytes);
  REQUIRE(memory != nullptr);
  const auto last_of = [&](int rank) -> std::byte& { return memory.get()[(rank + 1) * bytes - 1]; };
  CHECK(last_of(comm.rank()) == std::byte{0});
  last_of(comm.rank()) = std::byte(comm.rank() + 1);
  comm.barrier();
  for (int rank = 0; rank < comm.size(); ++rank) CHECK(last_of(rank) == std::byte(rank + 1));
}
