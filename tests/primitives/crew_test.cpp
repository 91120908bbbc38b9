#include <algorithm>
#include <numeric>
#include <random>

#include "brink/primitives/group_by_key.hpp"
#include "brink/primitives/list_writer.hpp"
#include "brink/primitives/probe.hpp"
#include "support/catch.hpp"

using namespace brink;

namespace {

std::vector<std::uint64_t> random_values(std::size_t count, std::uint64_t limit) {
  std::mt19937_64 random(count);
  std::vector<std::uint64_t> values(count);
  for (std::uint64_t& value : values) value = random() % limit;
  return values;
}

/// Composes the maps x -> a x + b, which is associative but not commutative.
struct Compose {
  KOKKOS_FUNCTION std::uint64_t operator()(std::uint64_t f, std::uint64_t g) const {
    const std::uint64_t a = g >> 32;
    return a * (f >> 32) << 32 | ((a * (f & 0xffffffff) + g) & 0xffffffff);
  }
};

struct ScanPhase {
  static constexpr const char* label = "scan";
  BRINK_CREW_PHASE static void run(const Crew& crew, const CrewScan<std::uint64_t, Compose>& scan,
                                   const std::uint64_t* values) {
    scan.scan_slices(crew, [&](std::uint64_t i) { return values[i]; });
    crew.barrier();
    if (scan.needs_adjusting(scan.count)) scan.adjust_slices(crew);
  }
};

struct CompactOddPhase {
  static constexpr const char* label = "compact";
  BRINK_CREW_PHASE static void run(const Crew& crew, const std::uint64_t* values,
                                   std::uint32_t words, std::uint32_t* list,
                                   std::uint64_t* length) {
    ListWriter writer(crew, list, length);
    for_each_word(crew, words, [&](std::uint32_t word) {
      const auto odd = [&](unsigned lane) { return values[word * word_bits + lane] % 2 == 1; };
      writer.append(group_ballot(crew, word_mask(~0U), odd), word * word_bits);
    });
  }
};

std::vector<std::uint64_t> offsets_of(const Array<std::uint64_t>& lengths) {
  const auto offsets = allocate<std::uint64_t>("offsets", lengths.size() + 1);
  scan_offsets(
      "offsets", offsets.data(), lengths.size(),
      KOKKOS_LAMBDA(std::uint64_t i) { return lengths[i]; });
  return to_host(offsets);
}

std::vector<std::uint64_t> order_by_key(const Array<std::uint64_t>& keys, std::uint32_t limit) {
  const auto order = allocate<std::uint64_t>("order", keys.size());
  Array<std::uint64_t> scratch;
  group_by_key(
      keys.size(), limit, KOKKOS_LAMBDA(std::uint64_t i) { return keys[i]; },
      KOKKOS_LAMBDA(std::uint64_t i, std::uint64_t position) { order[position] = i; }, scratch);
  return to_host(order);
}

}  // namespace

TEST_CASE("scans agree with the standard library, past 2^32 too") {
  const std::size_t count = GENERATE(0, 1, 1024, 1025, 5000, 300000);
  std::vector<std::uint64_t> values = random_values(count, 1ULL << 40);
  for (std::uint64_t& value : values) value |= 1ULL << 32;
  const auto on_device = to_device<std::uint64_t>("values", values);
  std::vector<std::uint64_t> expected(count + 1);
  std::inclusive_scan(values.begin(), values.end(), expected.begin() + 1);
  CHECK(offsets_of(on_device) == expected);

  const auto results = allocate<std::uint64_t>("results", count + 1);
  const auto totals = allocate<std::uint64_t>("totals", Crew::most_groups());
  expected[0] = 1ULL << 32;
  Crew::launch_resident<ScanPhase>(
      count,
      CrewScan<std::uint64_t, Compose>{results.data(), totals.data(), count, expected[0], {}},
      on_device.data());
  std::partial_sum(values.begin(), values.end(), expected.begin() + 1, Compose{});
  CHECK(to_host(results) == expected);
}

TEST_CASE("ballots compact exactly the chosen items") {
  const std::uint32_t words = GENERATE(0, 1, 1000);
  const std::vector<std::uint64_t> values = random_values(words * word_bits, 100);
  const auto on_device = to_device<std::uint64_t>("values", values);
  const auto list = allocate<std::uint32_t>("list", values.size());
  const auto length = filled<std::uint64_t>("length", 1, 0);
  Crew::launch<CompactOddPhase>(on_device.data(), words, list.data(), length.data());

  std::vector<std::uint32_t> got = to_host(list.data(), value_on_host(length.data()));
  std::ranges::sort(got);
  std::vector<std::uint32_t> expected;
  for (std::uint32_t i = 0; i < values.size(); ++i) {
    if (values[i] % 2 == 1) expected.push_back(i);
  }
  CHECK(got == expected);
}

TEST_CASE("grouping by key is a stable sort") {
  const std::vector<std::uint64_t> keys = random_values(GENERATE(0, 3, 10000), 7);
  std::vector<std::uint64_t> expected(keys.size());
  std::iota(expected.begin(), expected.end(), 0);
  std::ranges::stable_sort(expected, {}, [&](std::uint64_t i) { return keys[i]; });
  CHECK(order_by_key(to_device<std::uint64_t>("keys", keys), 7) == expected);
}

TEST_CASE("a Divider divides") {
  for (const std::uint64_t divisor : {1ULL, 2ULL, 3ULL, 7ULL, 16384ULL, 999983ULL}) {
    for (const std::uint64_t n : random_values(500, 1ULL << 43)) {
      CHECK(Divider(divisor).quotient(n) == n / divisor);
      CHECK(Divider(divisor).quotient(n - n % divisor) == n / divisor);
      const auto narrow = static_cast<std::uint32_t>(n - n % (1ULL << 32) % divisor);
      for (const std::uint32_t m : {narrow, narrow - 1, ~0U})
        CHECK(Divider(divisor).quotient(m) == m / divisor);
    }
  }
}

TEST_CASE("every vector probe finds each lane's first set bit") {
  std::mt19937 random(5);
  constexpr unsigned depth = 3;
  for (int trial = 0; trial < 300; ++trial) {
    std::uint32_t words[8];
    for (std::uint32_t& word : words) word = random() & random() << 1;
    std::uint32_t entries[depth * word_bits];
    std::uint32_t first_hit[word_bits] = {};
    const std::uint32_t lanes = random() | random() << 1;
    Probed expected{0, 0, 0};
    for (unsigned lane = 0; lane < word_bits; ++lane) {
      const unsigned length = random() % (depth + 1);
      bool searching = (lanes >> lane & 1) != 0;
      for (unsigned k = 0; k < depth; ++k) {
        const std::uint32_t entry = entries[k * word_bits + lane] =
            k < length ? random() % 256 : no_index;
        searching = searching && k < length;
        expected.tests += searching;
        if (!searching || (words[entry / 32] >> entry % 32 & 1) == 0) continue;
        expected.found |= 1U << lane;
        first_hit[lane] = entry;
        searching = false;
      }
      expected.undecided |= std::uint32_t{searching} << lane;
    }
    for (const detail::VectorProbe version : detail::vector_probes()) {
      std::uint32_t hits[word_bits] = {};
      const Probed got = version({entries, word_bits, depth}, words, lanes, hits);
      CHECK((got.found == expected.found && got.undecided == expected.undecided &&
             got.tests == expected.tests));
      CHECK(std::ranges::equal(hits, first_hit));
    }
  }
}
