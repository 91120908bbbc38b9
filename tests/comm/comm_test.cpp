#include <numeric>

#include "brink/comm/even_split.hpp"
#include "brink/comm/parcels.hpp"
#include "support/catch.hpp"

using namespace brink;
using namespace brink::test;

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
  const auto parcel = [](int from, int to) {
    std::vector<int> items(static_cast<std::size_t>((from * 3 + to * 5) % 7) * 4);
    std::iota(items.begin(), items.end(), from * 1000 + to * 100);
    return items;
  };
  std::vector<std::vector<int>> mine(comm.size());
  std::vector<ConstBytes> outgoing(comm.size());
  for (int to = 0; to < comm.size(); ++to) {
    mine[to] = parcel(comm.rank(), to);
    outgoing[to] = std::as_bytes(std::span(mine[to]));
  }
  const auto sized = all_to_all<int>(comm, [&](int to) { return std::span(mine[to]); });
  std::vector<std::vector<std::byte>> unsized(comm.size());
  comm.exchange_unsized(outgoing, unsized);

  for (int from = 0; from < comm.size(); ++from) {
    const std::vector<int> expected = parcel(from, comm.rank());
    CHECK(std::ranges::equal(sized.of(from), expected));
    if (from != comm.rank()) {
      CHECK(std::ranges::equal(unsized[from], std::as_bytes(std::span(expected))));
    }
  }
  std::string text = comm.is_root() ? std::string(100, 'x') : "";
  comm.broadcast(text);
  CHECK(text == std::string(100, 'x'));
}

TEST_CASE("rounds through shared memory stay apart, whichever messages fit there") {
  const Comm comm(MPI_COMM_WORLD);
  comm.share_memory();
  const auto message = [](int round, int from, int to) {
    constexpr std::size_t lengths[] = {0, 48, 49, 5000, 700'000, 1'200'000, 1};
    const int variant = round % 3 == 0 ? round + from : round + from + 3 * to;
    return std::vector(lengths[variant % 7], static_cast<std::byte>(variant));
  };
  std::vector<std::vector<std::byte>> incoming(comm.size());
  for (int round = 0; round < 42; ++round) {
    std::vector<std::vector<std::byte>> mine(comm.size());
    std::vector<ConstBytes> outgoing(comm.size());
    for (int to = 0; to < comm.size(); ++to) {
      mine[to] = message(round, comm.rank(), to);
      outgoing[to] = mine[round % 3 == 0 ? 0 : to];
    }
    comm.exchange_unsized(outgoing, incoming);
    for (int from = 0; from < comm.size(); ++from) {
      CHECK((from == comm.rank() || incoming[from] == message(round, from, comm.rank())));
    }
  }
}

TEST_CASE("answers come back in the order of the questions") {
  const Comm& comm = world();
  const EvenSplit split(10, comm.size());
  const std::vector<std::uint64_t> questions{9, 0, 4, 9, 2};
  const auto answers = ask(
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
      comm.agree([&] {
        if (comm.rank() == comm.size() - 1) throw exception;
      });
    };
  };
  CHECK(message_of<InputError>(fail_on_last(InputError("line 3"))) == "line 3");
  CHECK(message_of<Error>(fail_on_last(std::bad_alloc())) ==
        "rank " + std::to_string(comm.size() - 1) + " ran out of memory");
}
