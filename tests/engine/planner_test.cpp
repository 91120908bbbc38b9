#include "brink/engine/detail/bucket_queue.hpp"
#include "brink/engine/detail/level_planner.hpp"
#include "support/catch.hpp"

using namespace brink;
using namespace brink::detail;

namespace {

constexpr std::uint64_t million = 1'000'000;
constexpr LevelPlan pushed{};
constexpr LevelPlan pulled{.pulls = true};

PlannerInputs search_of(std::uint64_t arcs, RowLengths rows) {
  return {.vertices = million,
          .connected_vertices = million,
          .arcs = arcs,
          .rows = rows,
          .grid = {4, 1},
          .forced = Direction::automatic,
          .visits_once = true,
          .looks_at_edges = false,
          .least_pull_cost = 0};
}

const PlannerInputs power_law = search_of(32 * million, {100'000, 32, 25 * million});
const PlannerInputs road = search_of(3 * million, {4, 4, 0});

}  // namespace

TEST_CASE("a search of a power-law graph pushes, then pulls, then pushes") {
  LevelPlanner planner(power_law);
  const std::pair<FrontierSummary, LevelPlan> levels[] = {
      {{1, 20, false}, pushed},          {{20, 60'000, true}, pushed},
      {{50'000, 20e6, true}, pulled},    {{800'000, 11e6, true, true}, pulled},
      {{100, 1200, true, true}, pushed},
  };
  for (const auto& [frontier, plan] : levels) {
    CHECK(planner.plan_level(frontier) == plan);
    planner.record(frontier);
  }
}

TEST_CASE("a forced direction holds for any frontier") {
  PlannerInputs inputs = road;
  inputs.forced = Direction::pull;
  CHECK(LevelPlanner(inputs).plan_level({1, 3}) == pulled);
  CHECK_FALSE(LevelPlanner(inputs).next_is_surely_pushed({1, 3}));
  inputs.forced = Direction::push;
  CHECK(LevelPlanner(inputs).plan_level({million, 3e6}) == pushed);
}

TEST_CASE("a kernel that combines pulls from a large frontier, and knows when that is everything") {
  PlannerInputs inputs = power_law;
  inputs.visits_once = false;
  const LevelPlanner planner(inputs);
  CHECK(planner.plan_level({1000, 1e6, true}) == pushed);
  CHECK(planner.plan_level({million - 1, 32e6, true}) == pulled);
  CHECK(planner.plan_level({million, 32e6, true}) == LevelPlan{true, true});
}

TEST_CASE("a pull's fixed cost keeps a small graph pushing") {
  PlannerInputs inputs = search_of(30'000, {30, 30, 0});
  inputs.vertices = inputs.connected_vertices = 1000;
  CHECK(LevelPlanner(inputs).plan_level({500, 15'000}) == pulled);
  inputs.least_pull_cost = 500'000;
  CHECK(LevelPlanner(inputs).plan_level({500, 15'000}) == pushed);
}

TEST_CASE("one long row costs only the levels next to it their allreduce") {
  const LevelPlanner planner(search_of(3 * million, {5000, 4, 5000}));
  CHECK(planner.next_is_surely_pushed({1000, 3000, false}));
  CHECK_FALSE(planner.next_is_surely_pushed({1000, 8000, true}));
  CHECK_FALSE(planner.next_is_surely_pushed({}));
  CHECK_FALSE(LevelPlanner(road).next_is_surely_pushed({200'000, 6e5, false}));
  CHECK_FALSE(LevelPlanner(power_law).next_is_surely_pushed({1, 2, false}));
}

TEST_CASE("a list is scanned unless it will surely be pulled") {
  const LevelPlanner planner(power_law);
  CHECK(planner.worth_scanning(100));
  CHECK_FALSE(planner.worth_scanning(100'000));
}

TEST_CASE("buckets come in order, and merge only where allowed and worth it") {
  BucketQueue queue;
  CHECK(queue.propose(true) == no_priority);
  queue.note_added(1000, 7);
  queue.note_added(1000, 9);
  CHECK(BucketQueue(queue).propose(false) == 7);
  CHECK(BucketQueue(queue).propose(true) == 8);
  queue.note_expanded(5000);
  CHECK(queue.propose(true) == 7);
  CHECK(queue.open_bucket(7).far.size == 2000);
  CHECK(queue.far_size() == 0);

  queue.note_added(1000, no_priority - 1);
  CHECK_FALSE(queue.has_earlier_work());
  CHECK(queue.propose(true) == no_priority - 1);
  queue.note_added(1, 6);
  CHECK(queue.has_earlier_work());
}
