#pragma once

#include <cstdint>

#include "brink/engine/options.hpp"
#include "brink/primitives/arithmetic.hpp"

namespace brink::detail {

/// Chooses between push and pull from estimates of their costs, in arcs tested by a pull. It sees
/// only sums over all ranks, so all choose alike.
class DirectionModel {
 public:
  DirectionModel(const Graph& graph, Direction forced, bool visits_once, bool looks_at_edges)
      : forced_(forced),
        visits_once_(visits_once),
        combined_push_cost_(looks_at_edges ? 2 : 5),
        sweep_(static_cast<float>(graph.space().connected_vertices) / words_a_test + least_sweep),
        open_vertices_(static_cast<float>(graph.space().connected_vertices)),
        open_arcs_(static_cast<float>(graph.arc_count())) {}

  /// For a frontier whose arcs have not been counted.
  KOKKOS_FUNCTION float likely_arcs(std::uint64_t vertices) const {
    return static_cast<float>(vertices) * greater(open_arcs_ / greater(open_vertices_, 1.0F), 1.0F);
  }

  KOKKOS_FUNCTION bool prefers_pull(std::uint64_t vertices, float arcs, bool as_bits) const {
    if (forced_ != Direction::automatic) return forced_ == Direction::pull;
    if (!visits_once_) return arcs * combined_push_cost_ > open_arcs_ + sweep_;
    // An open vertex tests arcs until it meets the frontier, which has its share of their ends.
    const float vertices_left = greater(open_vertices_ - static_cast<float>(vertices), 0.0F);
    const float arcs_left = greater(open_arcs_ - arcs, vertices_left);
    const float tests = lesser(arcs_left, vertices_left * (1 + arcs_left / greater(arcs, 1.0F)));
    // Listing a bitmap for a push would take a sweep too.
    return arcs * push_cost > tests + (as_bits ? 0 : sweep_);
  }

  /// A list shorter than this, with rows of at most `longest_row` arcs, is pushed.
  KOKKOS_FUNCTION std::uint32_t surely_pushed(std::uint64_t longest_row) const {
    if (forced_ != Direction::automatic) return 0;
    return lesser(sweep_ / (push_cost * static_cast<float>(longest_row + 1)), 0x1p31F);
  }

  KOKKOS_FUNCTION void expanded(std::uint64_t vertices, float arcs) {
    if (!visits_once_) return;
    open_vertices_ = greater(open_vertices_ - static_cast<float>(vertices), 0.0F);
    open_arcs_ = greater(open_arcs_ - arcs, open_vertices_);
  }

 private:
  static constexpr float push_cost = 8;
  static constexpr float words_a_test = 8;
  /// The phases of a pull take this long on a device, however small the graph.
  static constexpr float least_sweep = runs_on_host ? 0 : 500'000;

  Direction forced_;
  bool visits_once_;
  float combined_push_cost_;  // Less where a pull, too, takes each arc on its own.
  float sweep_;
  float open_vertices_;
  float open_arcs_;
};

}  // namespace brink::detail
