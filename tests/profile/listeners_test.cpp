#include "brink/profile/listeners.hpp"

#include <algorithm>
#include <thread>

#include "brink/profile/region.hpp"
#include "profile/kokkos_work.hpp"
#include "support/catch.hpp"

using namespace brink;
using namespace brink::events;
using namespace brink::test;

TEST_CASE("a listener hears every type of event, by name") {
  Recorder recorder;
  {
    const Attachment attachment({}, std::ref(recorder));
    work_of_every_kind();
  }
  const auto heard = [&](const Event& wanted) {
    return std::ranges::count_if(recorder.events, [&](const Event& event) {
      return event.index() == wanted.index() && name_of(event) == name_of(wanted);
    });
  };
  for (const Event& event : std::vector<Event>{
           PushRegion{"work"}, PopRegion{}, BeginFor{"fill"}, EndFor{"fill"}, BeginReduce{"add"},
           EndReduce{"add"}, BeginScan{"offsets"}, EndScan{"offsets"}, BeginDeepCopy{"copy"},
           EndDeepCopy{"copy"}, Allocate{{"copy", ""}}, Release{{"copy", ""}}}) {
    CAPTURE(event.index());
    CHECK(heard(event) == 1);
  }
}

TEST_CASE("listeners count and time what their own matchers accept") {
  Counter inside;
  Timer timer;
  std::uint64_t bytes = 0;
  const Attachment counting(region(named("outer")), std::ref(inside));
  const Attachment timing(region(named("outer"), RegionMode::boundary) || named("fill"),
                          std::ref(timer));
  const Attachment own(of_type<Allocate>() && named("copy"),
                       [&](const Event& event) { bytes += std::get<Allocate>(event).bytes; });
  work_of_every_kind();
  for (int i = 0; i < 2; ++i) {
    const Region outer("outer");
    work_of_every_kind();
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  CHECK(inside.count(types<PushRegion, PopRegion>()) == 4);
  CHECK(inside.count(types<BeginScan>()) == 2);
  CHECK(timer.totals().size() == 2);
  CHECK(timer.totals().at("fill").calls == 3);
  CHECK(timer.totals().at("outer").calls == 2);
  CHECK(timer.totals().at("outer").seconds >= 0.004);
  CHECK(bytes >= 3 * work_items * sizeof(int));
}

TEST_CASE("a fence is an event") {
  Counter counter;
  const Attachment attachment(of_type<BeginFence, EndFence>(), std::ref(counter));
  report_a_fence();
  CHECK(counter.count(types<BeginFence>()) == 1);
  CHECK(counter.count(types<EndFence>()) == 1);
}

TEST_CASE("only the events that a matcher needs are hooked, and only while it is attached") {
  REQUIRE_FALSE(tools_attached());
  {
    const Attachment attachment(
        region(named("a")) && !of_type<BeginFor, EndFor>() && of_type<BeginFor, BeginScan>(),
        Counter());
    CHECK(hooked_in_kokkos() == "push scan ");
  }
  CHECK_FALSE(tools_attached());
}

TEST_CASE("a listener does not hear its own work") {
  int calls = 0;
  const Attachment attachment(of_type<PushRegion>(), [&](const Event&) {
    ++calls;
    work_of_every_kind();
  });
  const Region once("once");
  CHECK(calls == 1);
}
