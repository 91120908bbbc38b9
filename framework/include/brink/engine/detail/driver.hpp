#pragma once

// The loop of a traversal, written once for two kinds of runner. The HostRunner launches each phase
// and communicates between them; the ResidentRunner is every thread of one launch, with barriers.

#include "brink/engine/detail/direction.hpp"
#include "brink/engine/detail/frontier_phases.hpp"
#include "brink/engine/detail/pull_all.hpp"
#include "brink/engine/detail/pull_once.hpp"
#include "brink/engine/detail/push.hpp"
#include "brink/engine/detail/vertex_phases.hpp"

#ifdef KOKKOS_ENABLE_CUDA
#define BRINK_WHERE_THE_RUNNER_IS _Pragma("nv_exec_check_disable")
#else
#define BRINK_WHERE_THE_RUNNER_IS
#endif

namespace brink::detail {

/// What one traversal is asked to do.
struct Plan {
  VertexSet::Members sources;
  DirectionModel model;
  std::uint64_t max_steps;
  std::uint64_t vertices;
  std::uint32_t grid_rows;
  bool resets;
};

/// A frontier, summed over the ranks.
struct Census {
  std::uint64_t vertices;
  std::uint64_t arcs;
};

/// The line of the grid that a phase's letters travel along.
enum class Along { row, column };

enum class Outcome { stepped, empty, stopped };

template <class K, class Runner>
class Driver {
 public:
  KOKKOS_FORCEINLINE_FUNCTION Driver(Runner& runner, const Field& field, const K& kernel,
                                     const Plan& plan)
      : runner_(runner), field_(field), kernel_(kernel), plan_(plan), model_(plan.model) {}

  /// Returns the number of steps.
  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION std::uint64_t drive() {
    if (plan_.resets) runner_.template run<Reset>(course_, kernel_);
    runner_.template run<Seed>(course_, kernel_, plan_.sources);
    end_turn(false);
    while (course_.steps < plan_.max_steps) {
      if constexpr (Runner::resident && !Prioritised<K>) {
        if (!field_.has_long_rows() && !course_.as_bits && !take_light_steps()) break;
      }
      const Outcome outcome = step();
      if (outcome == Outcome::stopped || (outcome == Outcome::empty && !refill())) break;
    }
    if constexpr (MarksUnreached<K>) runner_.template run<MarkUnreached>(course_, kernel_);
    return course_.steps;
  }

 private:
  /// Pushes for as long as there is nothing to decide: in a search of thousands of small steps,
  /// each instruction counts. False if that was the last step allowed.
  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION bool take_light_steps() {
    const std::uint32_t limit = model_.surely_pushed(field_.longest_row);
    std::uint32_t vertices = 0;
    for (; course_.size != 0 && course_.size < limit && course_.steps < plan_.max_steps;
         ++course_.steps) {
      runner_.begin_level();
      course_.listed = course_.size;
      if constexpr (VisitsOnce<K>) vertices += course_.size;
      push_list();
      runner_.end_level(course_, false);
      end_turn(false);
      runner_.expect_list(course_.side, 2 * course_.listed);
    }
    model_.expanded(vertices, model_.likely_arcs(vertices));
    return course_.steps < plan_.max_steps;
  }

  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION Outcome step() {
    runner_.begin_level();
    const bool counted = !course_.as_bits && field_.has_long_rows();
    bool prepared = false;
    if (!course_.as_bits) course_.listed = runner_.count_list(course_);
    if (counted) {
      // A list so long that it will surely be pulled is not worth sharing and scanning.
      const std::uint64_t likely = std::uint64_t{course_.listed} * plan_.grid_rows;
      prepared =
          course_.listed < 4096 || !model_.prefers_pull(likely, model_.likely_arcs(likely), false);
      if (prepared) {
        prepare_list();
      } else {
        course_.listed_edges = static_cast<std::uint64_t>(model_.likely_arcs(course_.listed));
      }
    }

    // A frontier that must be small is pushed unseen, and its size rides on the letters.
    const std::uint64_t most = last_frontier_ * field_.longest_row;
    const bool unseen = runner_.letters_reach_all() && most != 0 && !field_.has_long_rows() &&
                        !course_.as_bits &&
                        !model_.prefers_pull(most, model_.likely_arcs(most), false);
    Census all{0, 0};
    if (!unseen) {
      all = runner_.census(course_);
      if (all.vertices == 0) return Outcome::empty;
      if (!runner_.may_step(course_, all.vertices)) return Outcome::stopped;
    }
    const bool pulls =
        !unseen && model_.prefers_pull(all.vertices, arcs_of(all, counted), course_.as_bits);
    if (pulls) {
      course_.everyone = !VisitsOnce<K> && all.vertices == plan_.vertices;
      pull();
    } else {
      const std::uint64_t pushed = push(prepared);
      if (unseen) all.vertices = pushed;
      if (all.vertices == 0) return Outcome::empty;
    }
    model_.expanded(all.vertices, arcs_of(all, counted));
    last_frontier_ = all.vertices;
    if constexpr (Prioritised<K>)
      arcs_since_refill_ += counted ? course_.listed_edges : 4 * course_.size;
    runner_.end_level(course_, pulls);
    end_turn(pulls && field_.pulls_into_bits);
    ++course_.steps;
    return Outcome::stepped;
  }

  KOKKOS_FORCEINLINE_FUNCTION float arcs_of(const Census& all, bool counted) const {
    return counted ? static_cast<float>(all.arcs) : model_.likely_arcs(all.vertices);
  }

  /// Shares the list along the grid row and, if rows can be long, finds where their arcs begin.
  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION void prepare_list() {
    runner_.share_list(course_, kernel_);
    if (field_.has_long_rows()) course_.listed_edges = scan_list();
  }

  /// Returns the number of arcs in the listed rows.
  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION std::uint64_t scan_list() {
    if (course_.listed == 0) return 0;
    runner_.template run<ScanDegrees>(course_);
    if (runner_.has_teams() && DegreeScan::needs_adjusting(course_.listed)) {
      runner_.template run<AdjustOffsets>(course_);
    }
    return runner_.read(field_.frontier_offsets + course_.listed);
  }

  /// Returns the size of the grid column's frontier.
  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION std::uint64_t push(bool prepared) {
    if (course_.as_bits) {
      runner_.template run<ListFrontier>(course_);
      course_.listed = runner_.count_list(course_);
    }
    if (!prepared) prepare_list();
    return push_list();
  }

  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION std::uint64_t push_list() {
    if constexpr (VisitsOnce<K>) {
      return runner_.template run_and_mail<PushOnce>(Along::column, course_, kernel_);
    } else {
      runner_.template run<PushToInbox>(course_, kernel_);
      const std::uint64_t size = runner_.forward_inbox(course_, kernel_);
      runner_.template run<EmptyInbox>(course_, kernel_);
      return size;
    }
  }

  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION void pull() {
    if (!course_.as_bits && !course_.everyone) {
      runner_.template run<ClearFrontierBits>(course_);
      runner_.template run<SetFrontierBits>(course_);
    }
    if (Sends<K> || needs_closed_set<K>(field_)) runner_.template run<Offer>(course_, kernel_);
    runner_.template share_offers<K>(course_);
    if constexpr (VisitsOnce<K>) {
      runner_.template run_and_mail<PullOnce>(Along::row, course_, kernel_);
    } else {
      runner_.template run_and_mail<PullAll>(Along::row, course_, kernel_);
      if (!field_.layout.whole_rows()) runner_.template run<EmptyInbox>(course_, kernel_);
    }
  }

  /// Moves on to the lowest priority in any rank's pile. False if there is none.
  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION bool refill() {
    if constexpr (Prioritised<K>) {
      constexpr std::uint64_t empty = no_priority;
      // The highest priority is kept apart from `empty`, and still takes every vertex.
      const std::uint64_t own = course_.pile_size == 0 ? empty : lesser(next_priority(), empty - 1);
      const std::uint64_t lowest = runner_.least(own);
      if (lowest == empty) return false;
      const std::uint32_t old_size = course_.pile_size;
      course_.priority = lowest == empty - 1 ? empty : lowest;
      course_.lowest_piled = empty;
      course_.pile_size = 0;
      course_.pile_side = 1 - course_.pile_side;
      runner_.template run<Refill>(course_, kernel_, old_size);
      end_turn(false);
      last_frontier_ = lesser<std::uint64_t>(last_frontier_, 1);
    }
    return Prioritised<K>;
  }

  /// Order is only a matter of speed to a monotone kernel, so it takes several buckets at once
  /// while sorting the pile costs more than the steps do.
  KOKKOS_FORCEINLINE_FUNCTION std::uint64_t next_priority() {
    const bool pile_dominates = Monotone<K> && course_.pile_size > 2 * arcs_since_refill_ + 64;
    extra_buckets_ = pile_dominates ? 2 * extra_buckets_ + 1 : extra_buckets_ / 2;
    arcs_since_refill_ = 0;
    return course_.lowest_piled + lesser(extra_buckets_, no_priority - course_.lowest_piled);
  }

  BRINK_WHERE_THE_RUNNER_IS KOKKOS_FORCEINLINE_FUNCTION void end_turn(bool as_bits) {
    const Tally& tally = runner_.read_tally(course_);
    course_.size = tally.size;
    if constexpr (Prioritised<K>) {
      course_.pile_size += tally.piled;
      course_.lowest_piled = lesser(course_.lowest_piled, ~tally.urgency);
    }
    course_.as_bits = as_bits;
    course_.everyone = false;
    course_.side = course_.next_side();
    course_.tally = course_.next_tally();
    // All threads were done with this one a turn ago, and none needs it for a turn to come.
    runner_.clear(field_.tallies + course_.next_tally());
  }

  Runner& runner_;
  const Field& field_;
  const K& kernel_;
  const Plan& plan_;
  DirectionModel model_;
  Course course_;
  std::uint64_t last_frontier_ = 0;
  std::uint64_t arcs_since_refill_ = 0;
  std::uint64_t extra_buckets_ = 0;
};

}  // namespace brink::detail
