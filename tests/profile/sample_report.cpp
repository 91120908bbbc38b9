// Prints the report of a made-up run with 64 ranks, 3,000 levels and names full of markup.

#include <cmath>
#include <iostream>

#include "profile/texts.hpp"

int main() {
  using namespace brink::detail;
  constexpr int ranks = 64;
  constexpr int slow_rank = 41;
  const std::string markup = "</script><!--<img src=x onerror=\"document.title='run'\">&amp;\xff";

  ProfileSummary summary;
  summary.ranks = ranks;
  for (const std::string& name : {std::string("read"), std::string("search"), markup}) {
    PhaseSummary& phase = summary.phases.emplace_back();
    phase.path = name;
    phase.by_rank.assign(ranks, {.calls = 1, .seconds = 1, .wait_seconds = 0.7});
    phase.by_rank[slow_rank].wait_seconds = 0;
  }
  summary.traffic.bytes.assign(ranks, std::vector<std::uint64_t>(ranks));
  for (int from = 0; from < ranks; ++from) {
    for (int to = from % 8; to < ranks; to += 8) summary.traffic.bytes[from][to] = (to + 1) << 20;
  }
  brink::RunDescription run{markup, {{"graph", markup}, {markup, "64"}}, {}};
  for (std::uint64_t level = 0; level < 3000; ++level) {
    const auto frontier = static_cast<std::uint64_t>(1 + 5000 * std::sin(level / 955.0));
    summary.levels.push_back({.first = level,
                              .last = level,
                              .steps = 1,
                              .pulls = frontier > 4900,
                              .frontier = frontier,
                              .seconds = level == 2222 ? 3e-4 : 2e-5 + 1e-8 * frontier});
    run.depth_histogram.push_back(frontier);
  }
  std::cout << report_text(summary, run);
}
