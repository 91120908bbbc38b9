#pragma once

// On one rank, a whole traversal is one launch: a barrier costs far less than a return to the host.

#include "brink/engine/detail/driver.hpp"
#include "brink/profile/levels.hpp"

namespace brink::detail {

/// What a resident traversal leaves for the host.
struct ResidentLog {
  static constexpr std::uint64_t most_levels = 8192;

  std::uint64_t* steps;
  LevelRecord* levels;  ///< Null unless they are wanted.
};

class ResidentRunner {
 public:
  static constexpr bool resident = true;

  BRINK_CREW_FUNCTION ResidentRunner(const Crew& crew, const Field& field, LevelRecord* levels)
      : crew_(crew), field_(field), levels_(leads(crew) ? levels : nullptr) {}

  template <class Phase, class... Arguments>
  BRINK_CREW_FUNCTION void run(const Arguments&... arguments) {
    Phase::run(crew_, field_, arguments...);
    crew_.barrier();
  }
  template <class Phase, class K>
  BRINK_CREW_FUNCTION std::uint64_t run_and_mail(Along, const Course& course, const K& kernel) {
    run<Phase>(course, kernel, NoMail{});
    return course.size;
  }

  /// Fetches this thread's likely part of the next frontier while its size is still on the way.
  BRINK_CREW_FUNCTION void expect_list(unsigned side, std::uint32_t likely_size) const {
    const std::uint32_t first = ArcWalk::first_row_on_device(crew_);
    if (!runs_on_host && first < lesser(likely_size, field_.layout.stride)) {
      crew_.keep_near(field_.frontier_lists[side] + first);
    }
  }

  BRINK_CREW_FUNCTION bool has_teams() const { return crew_.teams() > 1; }
  BRINK_CREW_FUNCTION std::uint64_t read(const std::uint64_t* value) const { return *value; }
  BRINK_CREW_FUNCTION const Tally& read_tally(const Course& course) const {
    return field_.tally(course);
  }
  BRINK_CREW_FUNCTION void clear(Tally* tally) const {
    if (leads(crew_)) *tally = {};
  }

  BRINK_CREW_FUNCTION void begin_level() {
    if (levels_ != nullptr) level_start_ = crew_.nanoseconds();
  }
  BRINK_CREW_FUNCTION void end_level(const Course& course, bool pulled) const {
    if (levels_ == nullptr) return;
    LevelRecord& record = levels_[lesser(course.steps, ResidentLog::most_levels - 1)];
    if (course.steps < ResidentLog::most_levels) record = {course.steps, 0, 0, 0, 0, pulled, 0};
    record.frontier += course.size;
    record.edges += field_.tally(course).examined;
    record.seconds += 1e-9 * static_cast<double>(crew_.nanoseconds() - level_start_);
    ++record.steps;
  }

  // With one rank and no hook, the rest has nothing to do.
  BRINK_CREW_FUNCTION bool letters_reach_all() const { return false; }
  BRINK_CREW_FUNCTION Census census(const Course& course) const {
    return {course.size, course.listed_edges};
  }
  BRINK_CREW_FUNCTION std::uint64_t least(std::uint64_t own) const { return own; }
  BRINK_CREW_FUNCTION bool may_step(const Course&, std::uint64_t) const { return true; }
  BRINK_CREW_FUNCTION std::uint32_t count_list(const Course& course) const { return course.size; }
  template <class K>
  BRINK_CREW_FUNCTION void share_list(const Course&, const K&) const {}
  template <class K>
  BRINK_CREW_FUNCTION void share_offers(const Course&) const {}
  template <class K>
  BRINK_CREW_FUNCTION std::uint64_t forward_inbox(const Course& course, const K&) const {
    return course.size;
  }

 private:
  const Crew& crew_;
  const Field& field_;
  LevelRecord* levels_;
  std::uint64_t level_start_ = 0;
};

struct Resident {
  static constexpr const char* label = "resident";

  template <class K>
  BRINK_CREW_PHASE static void run(const Crew& crew, const Field& field, const K& kernel,
                                   const Plan& plan, const ResidentLog& log) {
    ResidentRunner runner(crew, field, log.levels);
    for (unsigned i = 0; i < 3; ++i) runner.clear(field.tallies + i);
    if (!plan.resets) crew.barrier();
    const std::uint64_t steps = Driver(runner, field, kernel, plan).drive();
    if (leads(crew)) *log.steps = steps;
  }
};

}  // namespace brink::detail
