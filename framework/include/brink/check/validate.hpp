#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/comm/detail/even_split.hpp"
#include "brink/io/graph_input.hpp"

namespace brink {

/// One rank's share of a tree of shortest paths, as an Export gives it.
struct ClaimedTree {
  VertexNumber source;
  std::vector<VertexNumber> vertices;
  std::vector<double> distances;  ///< Infinite where unreached.
  std::vector<VertexNumber> parents;
  /// Vertices beyond this distance must be unreached.
  double horizon = std::numeric_limits<double>::infinity();
};

struct Verdict {
  std::optional<std::string> fault;
  /// The input edges whose source was reached, loops and repeats included.
  std::uint64_t edges_reached = 0;
};

/// Checks trees against the input's edges. It shares no code with the graph builder or the engine,
/// and no rank holds more than two ranks' shares of a tree. All is collective.
class TreeValidator {
 public:
  explicit TreeValidator(const Comm& comm, const GraphInput& input);

  /// Without `use_weights`, or without weights, each edge has length 1.
  Verdict check(const ClaimedTree& tree, bool use_weights) const;

 private:
  /// Its ends count from the start of their ranks' shares.
  struct Arc {
    std::uint32_t source;
    std::uint32_t target;
  };
  struct Batch {
    std::vector<Arc> arcs;
    std::vector<double> weights;
  };
  class Inspection;

  void keep(const detail::EdgeBlock& block, bool reverse, bool weighted);

  Comm comm_;
  Dictionary ids_;
  detail::EvenSplit shares_;
  bool directed_;
  /// The arcs into this rank's share, by the rank whose share they come from.
  std::vector<std::vector<Batch>> arcs_from_;
};

}  // namespace brink
