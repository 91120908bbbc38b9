#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "brink/algorithms/interrupt.hpp"
#include "brink/graph/graph.hpp"

namespace brink {

/// Betweenness, added up one source at a time. Paths count arcs, not weights. All is collective.
class BetweennessSums {
 public:
  /// What a source costs, in breadth-first searches, for `cells_pay`.
  static constexpr double searches_per_source = 2;

  /// If many sources are expected and the graph is small, each rank takes a Replica, and
  /// `add_sources` gives the ranks different ones.
  explicit BetweennessSums(const Graph& graph, std::uint64_t expected_sources = 0);
  ~BetweennessSums();
  BetweennessSums(const BetweennessSums&) = delete;
  BetweennessSums& operator=(const BetweennessSums&) = delete;

  /// Adds to each other vertex its share of the shortest paths from `source`, to every target.
  /// If it is interrupted, it adds nothing.
  void add_source(GlobalVertex source, const StopRequested& stop = {});

  /// How many sources the ranks can work on at once.
  std::size_t batch_size() const;
  /// As `add_source`, for at most that many, which all ranks give.
  void add_sources(std::span<const GlobalVertex> sources, const StopRequested& stop = {});

  const VertexArray<double>& sums() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What turns a sum into a fraction of all ordered pairs of other vertices: 1 / ((n - 1)(n - 2)).
double betweenness_scale(const Graph& graph);

/// Collective. Exact, normalised betweenness.
VertexArray<double> betweenness(const Graph& graph);

/// Collective. An unbiased estimate of it from `samples` random sources.
VertexArray<double> sampled_betweenness(const Graph& graph, std::uint64_t samples,
                                        std::uint64_t seed = 1);

}  // namespace brink
