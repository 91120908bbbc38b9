#include "brink/profile/profiler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "brink/profile/levels.hpp"
#include "brink/profile/listeners.hpp"
#include "profile/clock.hpp"
#include "profile/texts.hpp"

namespace brink {
namespace {

using namespace detail;

constexpr std::size_t level_rows_on_a_terminal = 32;

/// Rank 0 gathers the whole trace, so the ranks share one allowance.
std::size_t spans_per_rank(int ranks) { return std::clamp(1'000'000 / ranks, 100, 250'000); }

events::Matcher profiled_events(const std::string& pattern) {
  using namespace events;
  if (pattern.empty()) return of_type<PushRegion, PopRegion, Allocate, Release>();
  const Matcher opener = name_matches(pattern);
  return (of_type<PushRegion, PopRegion>() &&
          (region(opener, RegionMode::boundary) || region(opener, RegionMode::inside))) ||
         of_type<Allocate, Release>();
}

/// Feeds this rank's regions, traffic and levels to a recorder and a table while it lives.
class Recording {
 public:
  static inline Recording* current = nullptr;

  Recording(PhaseRecorder& phases, LevelTable& levels, const std::string& pattern)
      : phases_(phases),
        levels_(levels),
        attachment_(profiled_events(pattern),
                    [&phases](const events::Event& event) { phases.on_event(event); }) {
    current = this;
    observe_traffic(&phases);
  }
  ~Recording() {
    observe_traffic(nullptr);
    current = nullptr;
  }

  void add(const LevelRecord& record) {
    if (!phases_.recording()) return;
    levels_.add(record, phases_.waited_since(seconds_now() - record.seconds));
  }

 private:
  PhaseRecorder& phases_;
  LevelTable& levels_;
  events::Attachment attachment_;
};

}  // namespace

bool levels_wanted() { return Recording::current != nullptr; }

void record_level(const LevelRecord& record) {
  if (levels_wanted()) Recording::current->add(record);
}

struct Profiler::State {
  State(const Comm& comm, const ProfilerOptions& options)
      : comm(comm),
        options(options),
        phases(comm.world_ranks(), !options.pattern.empty(),
               options.trace ? spans_per_rank(comm.size()) : 0) {}

  Comm comm;
  ProfilerOptions options;
  PhaseRecorder phases;
  LevelTable levels;
  ClockReading first_reading;
  std::optional<Recording> recording;
};

Profiler::Profiler(const Comm& comm, const ProfilerOptions& options)
    : state_(std::make_unique<State>(comm, options)) {
  comm.run_and_share_errors([] {
    if (levels_wanted()) throw Error("only one Profiler can run at a time");
  });
  if (options.trace) state_->first_reading = compare_clocks(comm);
  state_->recording.emplace(state_->phases, state_->levels, options.pattern);
  if (options.pattern.empty()) {
    state_->phases.open("start-up", seconds_at(options.program_start));
    state_->phases.close(seconds_now());
  }
}

Profiler::~Profiler() = default;

ProfileTexts Profiler::finish(const RunDescription& run) {
  if (state_ == nullptr) throw Error("this Profiler has already finished");
  const std::unique_ptr<State> state = std::move(state_);
  const Comm& comm = state->comm;
  const ProfilerOptions& options = state->options;
  state->recording.reset();
  RankProfile mine = state->phases.finish(seconds_at(options.program_start), seconds_now());
  if (options.trace) {
    const ClockReading last_reading = compare_clocks(comm);
    for (Span& span : mine.spans) {
      span.begin = on_root_clock(span.begin, state->first_reading, last_reading);
      span.end = on_root_clock(span.end, state->first_reading, last_reading);
    }
  }

  ProfileSummary summary = summarize(comm, mine);
  summary.levels = state->levels.summarize(comm, LevelTable::max_rows);
  const auto few_levels = state->levels.summarize(comm, level_rows_on_a_terminal);
  if (!comm.is_root()) return {};
  if (summary.phases.empty()) {
    summary.notes.push_back(fmt::format(
        "No region matched '{}'. A pattern must fit a region's whole name, without its parents.",
        options.pattern));
  }
  return {table_text(summary, few_levels), json_text(summary),
          options.trace ? trace_text(summary) : "",
          options.report ? report_text(summary, run) : ""};
}

}  // namespace brink
