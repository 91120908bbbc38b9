#pragma once

// The loop of a traversal. Two parts are plugged into it:
//
//   a Launcher   runs a phase on all threads: from the host, or inside a persistent kernel
//   Ranks        does all that involves other ranks: nothing, or the collectives of a grid
//
// Every branch around a call of `ranks_` depends only on values that are the same on all the ranks
// of that call. LevelState says which those are; a FrontierSummary from `ranks_.sum` is one too.

#include <concepts>

#include "brink/engine/detail/level_planner.hpp"
#include "brink/engine/detail/phases/buckets.hpp"
#include "brink/engine/detail/phases/convert_frontier.hpp"
#include "brink/engine/detail/phases/deliver.hpp"
#include "brink/engine/detail/phases/pull.hpp"
#include "brink/engine/detail/phases/push.hpp"
#include "brink/engine/detail/phases/relay.hpp"
#include "brink/engine/detail/phases/start_and_finish.hpp"
#include "brink/engine/detail/update_exchange.hpp"

#define BRINK_LOOP_FUNCTION BRINK_NO_EXEC_CHECK KOKKOS_FORCEINLINE_FUNCTION

namespace brink::detail {

// clang-format off
/// Also `run<Phase>(arguments...)`, after which all threads see what the phase wrote.
template <class L> concept Launcher = requires(L l, const LevelState state, const std::uint64_t* p) {
  { l.read(p) } -> std::same_as<std::uint64_t>;
  { l.has_several_teams() } -> std::same_as<bool>;
  /// Gives the counters that were being written, and clears the set before them.
  { l.rotate_counters(state) } -> std::convertible_to<LevelCounters>;
  l.prefetch_next_frontier(state);
  l.begin_level();
  l.end_level(state, LevelPlan{});
};

/// Also these templates, which run phases and move what those pack: `gather_row_frontier`,
/// `gather_for_pull`, `run_and_exchange<Phase>` and `push_combined<Phase>`.
template <class R> concept Ranks = requires(R r, LevelState state, const FrontierSummary own) {
  { R::is_single_rank } -> std::convertible_to<bool>;
  r.count_row_frontier(state);
  { r.sum(own) } -> std::same_as<FrontierSummary>;
  { r.least(no_priority) } -> std::same_as<std::uint64_t>;
  /// Whether a push's all-to-all reaches every rank, and no hook needs the frontier's size first.
  { r.can_piggyback() } -> std::same_as<bool>;
  { r.run_hook(state, own) } -> std::same_as<bool>;
};
// clang-format on

/// What one run is asked to do. Only the sources and the buckets differ between ranks.
struct RunConfig {
  VertexSet::Members sources;
  LevelPlanner planner;
  std::uint64_t max_steps;
  BucketQueue buckets;  ///< Of the search that this run continues.
  bool continues;       ///< Whether the last run's visited set and far queue still count.
  bool has_clean_accumulators;
  bool may_pull_into_bits;
  bool may_relay;
};

template <class K>
KOKKOS_INLINE_FUNCTION bool resets(const RunConfig& config) {
  return (VisitsOnce<K> || Prioritised<K>) && !config.continues;
}

enum class Outcome { stepped, bucket_done, stopped };

template <class K, Launcher L, Ranks R>
class LevelLoop {
 public:
  KOKKOS_FORCEINLINE_FUNCTION LevelLoop(L& launcher, R& ranks, const BuffersOf<K>& buffers,
                                        const K& kernel, const RunConfig& config)
      : launcher_(launcher),
        ranks_(ranks),
        buffers_(buffers),
        kernel_(kernel),
        config_(config),
        planner_(config.planner),
        has_clean_accumulators_(config.has_clean_accumulators) {
    if constexpr (Prioritised<K>) state_.buckets = config.buckets;
  }

  BRINK_LOOP_FUNCTION RunEnd run() {
    if (resets<K>(config_)) launcher_.template run<Reset>(buffers_, kernel_);
    launcher_.template run<Seed>(buffers_, state_, kernel_, config_.sources);
    swap_frontiers();
    while (state_.steps < config_.max_steps) {
      if constexpr (R::is_single_rank) {
        if (push_small_levels()) continue;
      }
      const Outcome outcome = run_level();
      if (outcome == Outcome::stopped || (outcome == Outcome::bucket_done && !next_bucket())) break;
    }
    if constexpr (can_relay) {
      if (config_.may_relay && has_clean_accumulators_)
        launcher_.template run<ReceiveRelayed>(buffers_, kernel_);
    }
    if constexpr (MarksUnreached<K>) launcher_.template run<MarkUnreached>(buffers_, kernel_);
    return {state_.steps, state_.side, state_.size, state_.buckets, has_clean_accumulators_};
  }

 private:
  static constexpr bool can_relay =
      tuning::can_relay && R::is_single_rank && Relays<K> && WordSized<MessageOf<K>>;

  /// What `run_level` does where there is nothing to decide. All of a GPU's threads run this loop,
  /// thousands of times, so each instruction counts. False if the next level is not of that kind.
  BRINK_LOOP_FUNCTION bool push_small_levels() {
    const std::uint64_t first = state_.steps;
    while (state_.size != 0 && state_.steps < config_.max_steps) {
      const FrontierSummary own{state_.size, 0, state_.has_long_rows, state_.as_bits};
      if (!planner_.is_small(own) || has_earlier_work()) break;
      launcher_.begin_level();
      prepare_accumulators();
      state_.listed = state_.size;
      push_divided<Partition::by_vertex>();
      advance(own, own, {});
    }
    return state_.steps != first;
  }

  BRINK_LOOP_FUNCTION bool has_earlier_work() const {
    return StrictlyOrdered<K> && state_.buckets.has_earlier_work();
  }

  BRINK_LOOP_FUNCTION Outcome run_level() {
    launcher_.begin_level();

    // Measure the frontier. When it is surely small, skip the allreduce, and piggyback its size on
    // the push's all-to-all.
    const FrontierSummary own = measure_own_frontier();
    const bool piggybacks = ranks_.can_piggyback() && !StrictlyOrdered<K> && !state_.as_bits &&
                            planner_.next_is_surely_pushed(previous_);
    FrontierSummary frontier = piggybacks ? FrontierSummary{} : ranks_.sum(own);
    if (!piggybacks) {
      if (frontier.vertices == 0) return Outcome::bucket_done;
      if (frontier.has_earlier_work) return postpone_frontier();
      if (!ranks_.run_hook(state_, frontier)) return Outcome::stopped;
    }

    // Plan the level, and push or pull.
    const LevelPlan plan = piggybacks ? LevelPlan{} : planner_.plan_level(frontier);
    if (plan.pulls) {
      pull(plan);
    } else if (const FrontierSummary pushed = push(); piggybacks) {
      if (pushed.vertices == 0) return Outcome::bucket_done;
      frontier = pushed;
      frontier.arcs = planner_.likely_arcs(pushed.vertices, pushed.has_long_rows);
    }

    advance(own, frontier, plan);
    return Outcome::stepped;
  }

  /// Counts the arcs, too, where long rows make an estimate worthless.
  BRINK_LOOP_FUNCTION FrontierSummary measure_own_frontier() {
    ready_to_push_ = false;
    if (!state_.as_bits) {
      ranks_.count_row_frontier(state_);
      if (state_.has_long_rows && planner_.worth_scanning(state_.listed)) prepare_push();
    }
    const float arcs = ready_to_push_ ? static_cast<float>(state_.listed_arcs)
                                      : planner_.likely_arcs(state_.size, state_.has_long_rows);
    return {state_.size, arcs, state_.has_long_rows, state_.as_bits, has_earlier_work()};
  }

  /// In the order of their indices, a large frontier's rows share pages and cache lines.
  BRINK_LOOP_FUNCTION void sort_large_frontier() {
    if constexpr (VisitsOnce<K> && tuning::sorted_frontier_share != 0) {
      constexpr std::uint32_t always_cached = 4096;
      const std::uint32_t least = buffers_.graph.indexing.connected / tuning::sorted_frontier_share;
      // The sources may include vertices without arcs, for which a bitmap has no room.
      if (state_.size <= max(least, always_cached) || state_.as_bits || state_.steps == 0) return;
      launcher_.template run<ClearFrontierBits>(buffers_.graph, buffers_.frontier, state_);
      launcher_.template run<SetFrontierBits>(buffers_.graph, buffers_.frontier, state_);
      launcher_.template run<ListFrontier>(buffers_.graph, buffers_.frontier, state_);
    }
  }

  /// Gives the grid row each other's frontiers and, if rows may be long, finds where each begins.
  BRINK_LOOP_FUNCTION void prepare_push() {
    ranks_.gather_row_frontier(launcher_, buffers_, state_, kernel_);
    state_.listed_arcs = state_.has_long_rows && state_.listed != 0
                             ? scan_degrees(launcher_, buffers_.graph, buffers_.frontier, state_)
                             : 0;
    ready_to_push_ = true;
  }

  BRINK_LOOP_FUNCTION void list_frontier() {
    if (!state_.as_bits) return;
    launcher_.template run<ListFrontier>(buffers_.graph, buffers_.frontier, state_);
    ranks_.count_row_frontier(state_);
  }

  /// Not before they are needed: a run that only pulls whole rows never touches their memory.
  BRINK_LOOP_FUNCTION void prepare_accumulators() {
    if constexpr (!VisitsOnce<K>) {
      if (!has_clean_accumulators_) launcher_.template run<ClearAccumulators>(buffers_, kernel_);
      has_clean_accumulators_ = true;
    }
  }

  /// Returns the piggybacked summary of the grid column's frontier.
  BRINK_LOOP_FUNCTION FrontierSummary push() {
    list_frontier();
    prepare_accumulators();
    if (!ready_to_push_) {
      sort_large_frontier();
      prepare_push();
    }
    return state_.has_long_rows ? push_divided<Partition::by_edge>()
                                : push_divided<Partition::by_vertex>();
  }

  BRINK_NO_EXEC_CHECK
  template <Partition partition>
  KOKKOS_FORCEINLINE_FUNCTION FrontierSummary push_divided() {
    if constexpr (VisitsOnce<K>) {
      return ranks_.template run_and_exchange<TopDownVisit<partition>>(Along::column, launcher_,
                                                                       buffers_, state_, kernel_);
    } else {
      const FrontierSummary pushed = combine_messages<partition>();
      launcher_.template run<ApplyCombined>(buffers_, state_, kernel_);
      return pushed;
    }
  }

  BRINK_NO_EXEC_CHECK
  template <Partition partition>
  KOKKOS_FORCEINLINE_FUNCTION FrontierSummary combine_messages() {
    if constexpr (can_relay) {
      if (config_.may_relay && is_bound_by_latency()) {
        launcher_.template run<PushAndRelay<partition>>(buffers_, state_, kernel_);
        return {};
      }
    }
    return ranks_.template push_combined<PushCombine<partition>>(launcher_, buffers_, state_,
                                                                 kernel_);
  }

  /// Around hubs a large step is not, and most of its messages improve nothing.
  BRINK_LOOP_FUNCTION bool is_bound_by_latency() const {
    constexpr std::uint64_t few_rows = 1 << 14;
    constexpr std::uint64_t few_arcs = 1 << 16;
    return !buffers_.graph.has_hubs ||
           (state_.has_long_rows ? state_.listed_arcs < few_arcs : state_.listed < few_rows);
  }

  BRINK_LOOP_FUNCTION void pull(const LevelPlan& plan) {
    state_.all_vertices = plan.from_all_vertices;
    // A run leaves its last frontier as a list, for the caller to read.
    state_.into_bits = config_.may_pull_into_bits && state_.steps + 1 < config_.max_steps;
    if (!state_.as_bits && !state_.all_vertices) {
      launcher_.template run<ClearFrontierBits>(buffers_.graph, buffers_.frontier, state_);
      launcher_.template run<SetFrontierBits>(buffers_.graph, buffers_.frontier, state_);
    }
    if (Sends<K> || needs_skip_set<K>(buffers_.graph)) {
      launcher_.template run<PreparePull>(buffers_, state_, kernel_);
    }
    ranks_.template gather_for_pull<K>(buffers_, state_);
    if constexpr (VisitsOnce<K>) {
      ranks_.template run_and_exchange<BottomUpVisit>(Along::row, launcher_, buffers_, state_,
                                                      kernel_);
    } else {
      const bool whole_rows = buffers_.graph.indexing.whole_rows();
      if (!whole_rows) prepare_accumulators();
      if (buffers_.graph.in.segments.count != 0) {
        launcher_.template run<ReduceSegments>(buffers_, state_, kernel_);
      }
      ranks_.template run_and_exchange<PullCombine>(Along::row, launcher_, buffers_, state_,
                                                    kernel_);
      if (!whole_rows) launcher_.template run<ApplyCombined>(buffers_, state_, kernel_);
    }
  }

  BRINK_LOOP_FUNCTION void advance(const FrontierSummary& own, const FrontierSummary& frontier,
                                   const LevelPlan& plan) {
    launcher_.end_level(state_, plan);
    launcher_.prefetch_next_frontier(state_);
    planner_.record(previous_ = frontier);
    if constexpr (Prioritised<K>) {
      if (own.has_long_rows && !own.as_bits) {
        state_.buckets.note_expanded(static_cast<std::uint64_t>(own.arcs));
      } else {
        state_.buckets.note_expanded_vertices(own.vertices);
      }
      if constexpr (Monotone<K>) state_.buckets.narrow_if_wasteful();
    }
    swap_frontiers();
    // A pull does not look at the out-arcs of the vertices that it finds.
    if (plan.pulls) state_.has_long_rows = buffers_.graph.has_long_rows();
    ++state_.steps;
  }

  /// Makes the frontier that the last phases wrote the current one.
  BRINK_LOOP_FUNCTION void swap_frontiers() {
    const LevelCounters& counters = launcher_.rotate_counters(state_);
    state_.size = counters.next_size;
    state_.has_long_rows = counters.next_has_long_rows != 0;
    if constexpr (Prioritised<K>) {
      state_.buckets.note_added(counters.far_added, ~counters.least_far_inverted);
      if constexpr (can_relay)
        state_.buckets.note_relayed(counters.examined, counters.relay_rounds);
    }
    state_.as_bits = state_.into_bits;
    state_.into_bits = state_.all_vertices = false;
    state_.side = state_.next_side();
    state_.counters = state_.next_counters();
  }

  BRINK_LOOP_FUNCTION Outcome postpone_frontier() {
    if constexpr (StrictlyOrdered<K>) {
      list_frontier();
      launcher_.template run<PostponeFrontier>(buffers_, state_, kernel_);
      swap_frontiers();
    }
    return Outcome::bucket_done;
  }

  /// Moves on to the lowest priority that waits on any rank. False if there is none.
  BRINK_LOOP_FUNCTION bool next_bucket() {
    if constexpr (Prioritised<K>) {
      const std::uint64_t priority = ranks_.least(state_.buckets.propose(Monotone<K>));
      if (priority == no_priority) return false;
      const auto [overflow, far] = state_.buckets.open_bucket(priority);
      if (overflow.size != 0)
        launcher_.template run<SplitQueue>(buffers_, state_, kernel_, overflow);
      launcher_.template run<SplitQueue>(buffers_, state_, kernel_, far);
      swap_frontiers();
      // A bucket's first frontier is nearly always small, so it may be pushed without an allreduce.
      previous_.vertices = min<std::uint64_t>(previous_.vertices, 1);
    }
    return Prioritised<K>;
  }

  L& launcher_;
  R& ranks_;
  const BuffersOf<K>& buffers_;
  const K& kernel_;
  const RunConfig& config_;
  LevelPlanner planner_;
  bool has_clean_accumulators_;
  LevelState state_;
  FrontierSummary previous_;    // Of the last level, on all ranks.
  bool ready_to_push_ = false;  // The same along a grid row.
};

}  // namespace brink::detail
