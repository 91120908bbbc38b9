#include <random>

#include "brink/engine/detail/cpu/word_probe.hpp"
#include "support/catch.hpp"

using namespace brink;
using namespace brink::detail;

// The last version is `probe_row`, which GPUs and processors without vector gathers run.
TEST_CASE("every probe finds each row's first neighbour in the frontier") {
  std::mt19937 random(5);
  constexpr unsigned depth = 3;
  REQUIRE_FALSE(word_probes().empty());
  for (int trial = 0; trial < 300; ++trial) {
    std::uint32_t words[8];
    for (std::uint32_t& word : words) word = random() & random() << 1;
    std::uint32_t entries[depth * word_bits];
    std::uint32_t first_hit[word_bits] = {};
    const std::uint32_t lanes = random() | random() << 1;
    WordProbe expected{0, 0, 0};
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
    for (const ProbeWord version : word_probes()) {
      std::uint32_t hits[word_bits] = {};
      const WordProbe got =
          version({entries, word_bits, depth}, Row{0}, BitmapOf<Column>(words), lanes, hits);
      CHECK((got.found == expected.found && got.undecided == expected.undecided &&
             got.tests == expected.tests));
      CHECK(std::ranges::equal(hits, first_hit));
    }
  }
}
