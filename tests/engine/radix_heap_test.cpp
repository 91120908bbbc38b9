#include "brink/engine/detail/ahead/radix_heap.hpp"

#include <map>
#include <random>
#include <span>

#include "support/catch.hpp"

using namespace brink::detail;

TEST_CASE("a radix heap gives each waiting vertex once, in the order of its bucket") {
  constexpr std::uint32_t vertices = 3000;
  std::mt19937_64 random(14);
  RadixHeap heap;
  for (const unsigned spread_bits : {3U, 12U, 40U}) {
    std::vector<RadixHeap::Mark> marks(vertices);
    std::map<std::uint32_t, std::uint64_t> waiting;
    const auto priority_of = [&](LocalIndex v) { return waiting.at(v); };
    heap.reset(marks.data(), 0);
    std::uint64_t now = 0;
    for (int round = 0; round < 400 || !waiting.empty(); ++round) {
      for (int i = 0; i < 30 && round < 400; ++i) {
        const auto v = LocalIndex(random() % vertices);
        heap.push(v, waiting[v] = now + (random() >> (64 - spread_bits) >> random() % spread_bits));
      }
      if (round % 50 == 49) heap.rescale(random() % spread_bits, now, priority_of);
      REQUIRE(heap.size() == waiting.size());
      now = std::ranges::min_element(waiting, {}, [](auto& entry) { return entry.second; })->second;
      REQUIRE(heap.least() <= now);

      LocalIndex taken[20];
      const unsigned count = heap.take(now, taken, std::size(taken), priority_of);
      REQUIRE(count > 0);
      for (const LocalIndex v : std::span(taken, count)) {
        REQUIRE(priority_of(v) >> heap.shift() == now >> heap.shift());
        heap.push(v, now);  // Ignored, as the vertex has yet to send.
        heap.release(v);
        waiting.erase(v);
      }
    }
    CHECK(heap.least() == no_priority);
  }
}
