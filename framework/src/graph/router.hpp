#pragma once

#include <cstdint>

#include "graph/placement.hpp"

namespace brink::detail {

/// An arc on the rank that will hold it.
struct SlotArc {
  std::uint32_t row;
  std::uint32_t column;
};

/// Valid until the router's next call.
struct RoutedArcs {
  const SlotArc* arcs;
  const double* weights;  ///< Null unless asked for.
  std::uint64_t count;
};

/// Takes a block of the input at a time to the ranks that will hold its arcs.
class Router {
 public:
  Router(const Grid& grid, Dealing dealing, std::uint32_t slots);

  void load(const EdgeBlock& block);

  /// Collective. Routes the loaded edges, or their reverses.
  RoutedArcs route(bool reverse, bool with_weights);

 private:
  const Grid& grid_;
  Dealing dealing_;
  Placement placement_;

  std::uint64_t edges_ = 0;
  Array<Seat> ends_;  // Source and target in turn.
  std::span<const double> weights_;

  NumberStage stage_;
  Array<double> staged_weights_;
  Array<std::uint64_t> cursors_;
  Array<SlotArc> outgoing_;
  Array<SlotArc> incoming_;
  Array<double> outgoing_weights_;
  Array<double> incoming_weights_;
};

}  // namespace brink::detail
