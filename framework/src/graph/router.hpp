#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "graph/crossing.hpp"
#include "graph/placement.hpp"

namespace brink::detail {

/// An arc on the rank that will hold it.
struct SlotArc {
  std::uint32_t row;
  std::uint32_t column;
};

struct RoutedArcs {
  const SlotArc* arcs;
  const double* weights;  ///< Null if the graph has none.
  std::uint64_t count;
};

/// Copies an arc to its place among the arcs of its group.
struct PackArc {
  RoutedArcs from;
  SlotArc* arcs;
  double* weights;

  KOKKOS_FUNCTION void operator()(std::uint64_t i, std::uint64_t position) const {
    prefetch_to_write(arcs + position + 16);
    arcs[position] = from.arcs[i];
    if (from.weights != nullptr) weights[position] = from.weights[i];
  }
};

struct RoutedRows {
  const std::uint32_t* rows;
  std::uint64_t count;
};

/// Takes blocks of the input to the ranks that will hold their arcs. All calls are collective.
class Router {
 public:
  /// Is called with what arrives, a load at a time: first for the edges and then for their
  /// reverses.
  template <class Routed>
  using Take = std::function<void(bool reverse, Routed)>;

  Router(const VertexSpace& space, std::span<const EdgeBlock> blocks);

  void route_arcs(const EdgeBlock& block, const Take<RoutedArcs>& take);
  /// Sends only the row of each arc.
  void route_rows(const EdgeBlock& block, const Take<RoutedRows>& take);

 private:
  struct Load {
    const std::uint32_t* holders;
    RoutedArcs arcs;
  };

  void for_each_load(const EdgeBlock& block, bool with_weights, const Take<Load>& take);
  RoutedArcs send_arcs(Load load);
  RoutedRows send_rows(Load load);

  const GridLine& ranks_;
  Placement placement_;
  bool weighted_;
  std::uint64_t load_size_;
  std::uint64_t longest_block_ = 0;  // On any rank.

  NumberStage stage_;
  Array<double> staged_weights_;
  Array<SlotArc> arcs_;
  Array<std::uint32_t> holders_;
  Array<std::uint64_t> scratch_;
  Dock<std::uint32_t> row_dock_;
  Dock<SlotArc> arc_dock_;
  Dock<double> weight_dock_;
};

}  // namespace brink::detail
