#include <algorithm>
#include <numeric>
#include <random>

#include "brink/primitives/detail/counting_sort.hpp"
#include "brink/primitives/scan.hpp"
#include "support/catch.hpp"

using namespace brink;
using namespace brink::detail;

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

using ComposeScan = CrewScan<std::uint64_t, Compose>;

struct ScanPhase {
  static constexpr const char* label = "scan";
  BRINK_CREW_PHASE static void run(const Crew& crew, const ComposeScan& scan,
                                   const std::uint64_t* values) {
    scan.scan_slices(crew, [&](std::uint64_t i) { return values[i]; });
  }
};

struct AdjustPhase {
  static constexpr const char* label = "adjust";
  BRINK_CREW_PHASE static void run(const Crew& crew, const ComposeScan& scan) {
    scan.adjust_slices(crew);
  }
};

/// Each item takes one of a few locks, to add to a counter with plain reads and writes.
struct LockedCountPhase {
  static constexpr const char* label = "count";
  static constexpr unsigned counters = 3;
  BRINK_CREW_PHASE static void run(const Crew& crew, std::uint64_t items, std::uint32_t* locks,
                                   std::uint64_t* counts) {
    crew.try_each_item(items, [&](std::uint64_t i) {
      const std::uint32_t lock = 1U << i % counters;
      if (!try_lock(locks, lock)) return false;
      counts[i % counters] += i;
      unlock(locks, lock);
      return true;
    });
  }
};

struct CompactOddPhase {
  static constexpr const char* label = "compact";
  BRINK_CREW_PHASE static void run(const Crew& crew, const std::uint64_t* values,
                                   std::uint32_t words, std::uint32_t* list,
                                   std::uint64_t* length) {
    ListWriter<std::uint32_t> writer(crew, list, length);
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
  CountingSort sort;
  sort(
      EvenSlices(keys.size(), limit), limit, KOKKOS_LAMBDA(std::uint64_t i) { return keys[i]; },
      KOKKOS_LAMBDA(std::uint64_t i, std::uint64_t position) { order[position] = i; });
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
  const ComposeScan scan{results.data(), totals.data(), count, expected[0], {}};
  Crew::launch<ScanPhase>(scan, on_device.data());
  if (ComposeScan::needs_adjusting(count)) Crew::launch<AdjustPhase>(scan);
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

TEST_CASE("the counting sort is stable") {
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

TEST_CASE("lanes that compete for a lock all get it, one at a time") {
  constexpr std::uint64_t items = 3000;
  const auto locks = filled<std::uint32_t>("locks", 1, 0);
  const auto counts = filled<std::uint64_t>("counts", LockedCountPhase::counters, 0);
  Crew::launch<LockedCountPhase>(items, locks.data(), counts.data());
  std::vector<std::uint64_t> expected(LockedCountPhase::counters);
  for (std::uint64_t i = 0; i < items; ++i) expected[i % expected.size()] += i;
  CHECK(to_host(counts) == expected);
}
