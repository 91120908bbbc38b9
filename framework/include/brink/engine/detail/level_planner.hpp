#pragma once

// Chooses between top-down (push) and bottom-up (pull) for each level, by estimates of their costs
// in arcs tested by a pull. It does no work and no communication.

#include <cstdint>

#include "brink/engine/options.hpp"
#include "brink/graph/detail/csr.hpp"

namespace brink::detail {

/// A frontier, on one rank or summed over all.
struct FrontierSummary {
  std::uint64_t vertices = 0;
  float arcs = 0;  ///< Counted where the rows were scanned, and else estimated.
  bool has_long_rows = false;
  bool as_bits = false;
  bool has_earlier_work = false;  ///< Whether a vertex of a lower priority is waiting.
};

struct LevelPlan {
  bool pulls = false;
  bool from_all_vertices = false;  ///< Then a pull need not test the frontier's bits.

  bool operator==(const LevelPlan&) const = default;
};

/// What the choice depends on besides the frontier. It is the same on all ranks.
struct PlannerInputs {
  std::uint64_t vertices;
  std::uint64_t connected_vertices;
  std::uint64_t arcs;
  RowLengths rows;
  GridShape grid;
  Direction forced;
  bool visits_once;
  bool looks_at_edges;
  float least_pull_cost;
};

/// Only `worth_scanning` and `likely_arcs` are asked about one rank's frontier. The others see
/// sums over all ranks, so all ranks choose alike.
class LevelPlanner {
 public:
  explicit LevelPlanner(const PlannerInputs& in)
      : vertices_(in.vertices),
        unvisited_(in.connected_vertices),
        arcs_per_vertex_(mean_degree(static_cast<float>(in.arcs), in.connected_vertices)),
        sweep_cost_(static_cast<float>(in.connected_vertices) / vertices_per_test +
                    in.least_pull_cost),
        push_cost_(in.visits_once      ? visit_cost
                   : in.looks_at_edges ? combine_cost_with_edges
                                       : combine_cost),
        longest_short_row_(in.rows.longest_short),
        grid_rows_(in.grid.rows),
        grid_columns_(in.grid.columns),
        forced_(in.forced),
        visits_once_(in.visits_once),
        long_rows_are_few_(static_cast<float>(in.rows.arcs_in_long) * visit_cost <=
                           static_cast<float>(in.arcs)) {
    // Pushing a list this short costs less than any pull's sweep.
    const float limit = sweep_cost_ / (visit_cost * static_cast<float>(longest_short_row_ + 1));
    small_ = forced_ == Direction::automatic ? static_cast<std::uint32_t>(min(limit, 0x1p31F)) : 0;
  }

  KOKKOS_FUNCTION LevelPlan plan_level(const FrontierSummary& frontier) const {
    if (is_small(frontier)) return {};
    const bool pulls = prefers_pull(frontier.vertices, frontier.arcs, frontier.as_bits);
    return {pulls, pulls && !visits_once_ && frontier.vertices == vertices_};
  }

  /// Such a frontier is always pushed.
  KOKKOS_FUNCTION bool is_small(const FrontierSummary& frontier) const {
    return frontier.vertices < small_ && !frontier.has_long_rows && !frontier.as_bits;
  }

  /// Takes note of a level that has been expanded.
  KOKKOS_FUNCTION void record(const FrontierSummary& frontier) {
    if (!visits_once_) return;
    const float arcs_left = unvisited_arcs() - frontier.arcs;
    unvisited_ -= min(frontier.vertices, unvisited_);
    if (frontier.has_long_rows && !frontier.as_bits) {
      arcs_per_vertex_ = mean_degree(arcs_left, unvisited_);
    }
  }

  /// For a frontier whose arcs have not been counted.
  KOKKOS_FUNCTION float likely_arcs(std::uint64_t vertices, bool has_long_rows) const {
    const auto most = static_cast<float>(longest_short_row_ * grid_columns_);
    return static_cast<float>(vertices) *
           (has_long_rows ? arcs_per_vertex_ : min(arcs_per_vertex_, most));
  }

  /// Whether to count the arcs of a grid row's `listed` vertices. A list so long that it will
  /// surely be pulled is not worth gathering and scanning.
  KOKKOS_FUNCTION bool worth_scanning(std::uint32_t listed) const {
    const std::uint64_t likely = std::uint64_t{listed} * grid_rows_;
    return listed < always_scanned || !prefers_pull(likely, likely_arcs(likely, true), false);
  }

  /// Whether the level after `previous` will be pushed, however large it turns out. Then no rank
  /// needs its size beforehand. It may hold long rows, if pushing them all costs less than a pull.
  KOKKOS_FUNCTION bool next_is_surely_pushed(const FrontierSummary& previous) const {
    const std::uint64_t most = previous.vertices * longest_short_row_;
    return most != 0 && !previous.has_long_rows && long_rows_are_few_ &&
           !prefers_pull(most, likely_arcs(most, false), false);
  }

 private:
  // The cost of pushing along one arc.
  static constexpr float visit_cost = 8;               // A random read and an atomic claim.
  static constexpr float combine_cost = 5;             // Against a pull that reads four at a time.
  static constexpr float combine_cost_with_edges = 2;  // A pull, too, then takes each on its own.
  /// A pull sweeps over the bits of this many vertices in the time of one test.
  static constexpr float vertices_per_test = 8;
  /// Scanning fewer costs too little to matter, and a few hubs can have most of the arcs.
  static constexpr std::uint32_t always_scanned = 4096;

  KOKKOS_FUNCTION static float mean_degree(float arcs, std::uint64_t vertices) {
    return max(arcs / max(static_cast<float>(vertices), 1.0F), 1.0F);
  }

  KOKKOS_FUNCTION float unvisited_arcs() const {
    return static_cast<float>(unvisited_) * arcs_per_vertex_;
  }

  KOKKOS_FUNCTION bool prefers_pull(std::uint64_t vertices, float arcs, bool as_bits) const {
    if (forced_ != Direction::automatic) return forced_ == Direction::pull;
    if (!visits_once_) return arcs * push_cost_ > unvisited_arcs() + sweep_cost_;
    // An unvisited vertex tests arcs until it meets the frontier, which has its share of their
    // ends.
    const auto vertices_left = static_cast<float>(unvisited_ - min(vertices, unvisited_));
    const float arcs_left = max(unvisited_arcs() - arcs, vertices_left);
    const float tests = min(arcs_left, vertices_left * (1 + arcs_left / max(arcs, 1.0F)));
    // Listing a bitmap for a push would take a sweep too.
    return arcs * push_cost_ > tests + (as_bits ? 0 : sweep_cost_);
  }

  std::uint64_t vertices_;
  std::uint64_t unvisited_;  // Of the connected vertices. All of them, unless each is visited once.
  float arcs_per_vertex_;    // Among those.
  float sweep_cost_;
  float push_cost_;
  std::uint32_t longest_short_row_;
  std::uint32_t grid_rows_;
  std::uint32_t grid_columns_;
  std::uint32_t small_ = 0;
  Direction forced_;
  bool visits_once_;
  bool long_rows_are_few_;
};

}  // namespace brink::detail
