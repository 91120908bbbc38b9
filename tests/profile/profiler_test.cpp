#include "brink/profile/profiler.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <optional>
#include <thread>

#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/profile/levels.hpp"
#include "brink/profile/region.hpp"
#include "profile/clock.hpp"
#include "support/catch.hpp"

using namespace brink;
using namespace brink::test;
using nlohmann::json;

namespace {

constexpr double delay = 0.25;

void pause(double seconds) { std::this_thread::sleep_for(std::chrono::duration<double>(seconds)); }

/// Rank 0's text, parsed on every rank.
json shared(std::string text) {
  world().broadcast(text);
  return json::parse(text);
}

template <class Work>
json profile_of(Work work, const std::string& pattern = "") {
  Profiler profiler(world(), {.pattern = pattern});
  work();
  return shared(profiler.finish({}).json);
}

json phase(const json& profile, const std::string& name) {
  for (const json& each : profile["phases"]) {
    if (each["name"] == name) return each;
  }
  FAIL("no phase " << name);
  return {};
}

std::string names(const json& profile) {
  std::string all;
  for (const json& each : profile["phases"]) all += each["name"].get<std::string>() + ' ';
  return all;
}

}  // namespace

TEST_CASE("a delayed rank is found, with its phase and its level") {
  const Comm& comm = world();
  const int culprit = comm.size() / 2;
  const json profile = profile_of([&] {
    const Region search("search");
    for (std::uint64_t level = 0; level < 3; ++level) {
      const double start = detail::seconds_now();
      {
        const Region push("push");
        if (level == 1 && comm.rank() == culprit) pause(delay);
      }
      const Region exchange("exchange");
      comm.gather_all(level);
      record_level({.level = level, .seconds = detail::seconds_now() - start});
    }
  });
  for (const char* name : {"search", "search/push"}) {
    CHECK(phase(profile, name)["slowest_rank"] == culprit);
  }
  CHECK(phase(profile, "search/push")["calls"] == 3);
  CHECK(phase(profile, "search/push")["max_seconds"] >= delay);
  CHECK(profile["levels"][1]["slowest_rank"] == culprit);
  CHECK(profile["levels"][1]["seconds"] >= delay);
  for (int rank = 0; rank < comm.size(); ++rank) {
    const double waited = phase(profile, "search/exchange")["wait_seconds_by_rank"][rank];
    if (rank != culprit) CHECK(waited > delay / 2);
  }
  CHECK(names(profile) == "start-up search search/push search/exchange ");
  CHECK(profile["covered_share"] > 0.5);
  CHECK(profile["covered_share"] <= 1);
}

TEST_CASE("ranks that saw different regions merge") {
  const Comm& comm = world();
  const json profile = profile_of([&] {
    const std::string own = "rank" + std::to_string(comm.rank());
    if (!comm.is_root()) const Region first("others");
    const Region both("all");
    const Region mine(own.c_str());
  });
  CHECK(phase(profile, "all")["min_seconds"] > 0);
  for (int rank = 0; rank < comm.size(); ++rank) {
    const json own = phase(profile, "all/rank" + std::to_string(rank));
    CHECK(own["slowest_rank"] == rank);
    CHECK((own["min_seconds"] == 0) == (comm.size() > 1));
  }
  CHECK(names(profile).ends_with("others ") == (comm.size() > 1));
}

TEST_CASE("bytes are counted by phase and by pair of ranks") {
  const Comm& comm = world();
  const auto bytes = [](int from, int to) { return from == to ? 0 : 100 * from + to; };
  const std::vector<char> payload(100 * comm.size());
  const json profile = profile_of([&] {
    const Region send("send");
    detail::all_to_all<char>(
        comm, [&](int to) { return std::span(payload).first(bytes(comm.rank(), to)); });
  });
  int total = 0;
  for (int from = 0; from < comm.size(); ++from) {
    for (int to = 0; to < comm.size(); ++to) {
      CHECK(profile["traffic"]["bytes"][from][to] == bytes(from, to));
      total += bytes(from, to);
    }
  }
  CHECK(phase(profile, "send")["bytes_sent"] == total);
  CHECK(phase(profile, "send")["mean_move_seconds"] > 0);
}

TEST_CASE("a late sender's time is its receivers' wait, on every transport") {
  const Comm comm(MPI_COMM_WORLD);
  if (GENERATE(false, true)) comm.share_memory();
  const bool sized = GENERATE(false, true);
  const std::vector<std::byte> payload(10);
  std::vector<std::byte> arrived(payload.size() * comm.size());
  const std::vector<ConstBytes> outgoing(comm.size(), payload);
  std::vector<Bytes> incoming(comm.size());
  for (int rank = 0; rank < comm.size(); ++rank) {
    incoming[rank] = std::span(arrived).subspan(rank * payload.size(), payload.size());
  }
  const json profile = profile_of([&] {
    const Region send("send");
    if (comm.is_root()) pause(delay / 2);
    if (sized) return comm.exchange(outgoing, incoming);
    comm.exchange_unsized(outgoing, [&](auto) { return arrived.data(); });
  });
  for (int rank = 1; rank < comm.size(); ++rank) {
    CHECK(phase(profile, "send")["wait_seconds_by_rank"][rank] > delay / 8);
  }
}

TEST_CASE("a profiler may run on only some of the ranks that communicate") {
  const Comm& comm = world();
  const bool profiled = comm.rank() >= comm.size() / 2;
  const Comm part = comm.split(profiled ? 1 : 0);
  std::optional<Profiler> profiler;
  if (profiled) profiler.emplace(part, ProfilerOptions{});
  const std::vector<char> payload(comm.size());
  detail::all_to_all<char>(comm, [&](int to) { return std::span(payload).first(to); });
  CHECK(comm.sum<std::uint64_t>(1) == static_cast<std::uint64_t>(comm.size()));
  if (!profiled) return;
  const std::string text = profiler->finish({}).json;
  if (!part.is_root()) return;
  for (int to = 1; to < part.size(); ++to) {
    CHECK(json::parse(text)["traffic"]["bytes"][0][to] == to + comm.size() / 2);
  }
}

TEST_CASE("memory that a phase frees again counts in its peak") {
  constexpr std::size_t size = 64 << 20;
  const json profile = profile_of([&] {
    const Region hungry("hungry");
    const std::string block(size, 'x');
    CHECK(block.find('y') == std::string::npos);
  });
  CHECK(phase(profile, "hungry")["peak_bytes"] >= size);
}

TEST_CASE("a pattern keeps what happens inside matching regions") {
  const auto work = [] {
    world().gather_all(1);
    const Region search("search");
    {
      const Region pull("pull");
    }
    const Region push("push");
    const Region scan("scan");
    world().gather_all(1);
  };
  CHECK(names(profile_of(work, "p.sh")) == "push push/scan ");
  CHECK(contains(profile_of(work, "absent")["notes"][0], "No region matched 'absent'"));
  CHECK(contains(message_of([&] { profile_of(work, "["); }), "not a regular expression"));
  CHECK_FALSE(tools_attached());
}

TEST_CASE("any number of levels, searches and region names fit in bounded tables") {
  constexpr std::uint64_t levels = 20'000;
  const json profile = profile_of([&] {
    for (int search = 0; search < 2; ++search) {
      for (std::uint64_t level = 0; level < levels; ++level) {
        if (level < 2000) const Region each(std::to_string(level).c_str());
        record_level({.level = level, .frontier = level, .pulled = level >= 12});
      }
    }
    record_level({.level = levels, .steps = 500});
  });
  const json& rows = profile["levels"];
  std::uint64_t frontier = 0;
  for (const json& row : rows) frontier += row["frontier"].get<std::uint64_t>();
  CHECK(frontier == levels * (levels - 1) * world().size());
  CHECK(rows.size() == levels / 8 + 1);
  CHECK(rows[0]["direction"] == "push");
  CHECK(rows[1]["direction"] == "mixed");
  CHECK(rows[2]["direction"] == "pull");
  CHECK(rows[2]["steps"] == 16);
  CHECK(rows.back()["last_level"] == levels + 499);
  CHECK(profile["phases"].size() <= 1024);
  CHECK(profile["notes"].size() == 1);
  CHECK_FALSE(levels_wanted());
}

TEST_CASE("the trace has a track a rank, on one clock") {
  const Comm& comm = world();
  Profiler profiler(comm, {.pattern = "before|after\"", .trace = true});
  {
    const Region before("before");
  }
  comm.barrier();
  {
    const Region after("after\"");
  }
  const json trace = shared(profiler.finish({}).trace);
  std::map<std::string, std::map<int, double>> begins;
  for (const json& event : trace["traceEvents"]) {
    if (event["ph"] == "X") begins[event["name"]][event["tid"]] = event["ts"];
  }
  CHECK(trace["otherData"]["cut"] == false);
  REQUIRE(std::ssize(begins["after\""]) == comm.size());
  for (const auto& after : begins["after\""]) {
    for (const auto& before : begins["before"]) CHECK(before.second <= after.second);
  }
}

TEST_CASE("a long trace is cut, says so, and keeps the later top-level phases") {
  if (world().size() > 1) return;
  Profiler profiler(world(), {.pattern = "", .trace = true});
  {
    const Region search("search");
    for (int i = 0; i < 260'000; ++i) const Region step("step");
  }
  {
    const Region write("write");
  }
  const ProfileTexts texts = profiler.finish({});
  CHECK(std::ranges::count(texts.trace, '\n') < 250'000);
  CHECK(contains(texts.trace, R"("cut":true)"));
  CHECK(contains(texts.trace, R"("write")"));
  CHECK(contains(texts.table, "The trace was cut"));
  CHECK(contains(texts.table, "260000"));
}

TEST_CASE("clocks that differ between ranks are aligned") {
  const double ahead = 1000.0 * world().rank();
  const auto reading =
      detail::compare_clocks(world(), [&] { return detail::seconds_now() + ahead; });
  CHECK(std::abs(reading.offset + ahead) < 1);
  CHECK(detail::on_root_clock(15, {10, -2}, {20, -4}) == 12);
}
