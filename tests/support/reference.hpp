#pragma once

// Textbook serial algorithms, which share nothing with Brink.

#include <algorithm>
#include <limits>
#include <map>
#include <queue>
#include <vector>

#include "support/graphs.hpp"

namespace brink::test {

inline constexpr double far_away = std::numeric_limits<double>::infinity();

/// For each vertex, its out-neighbours with the least weight of the arcs to each.
using Neighbours = std::vector<std::map<std::uint64_t, double>>;

inline Neighbours neighbours_of(const TestGraph& graph, bool reversed = false) {
  Neighbours out(graph.vertices);
  const auto add = [&](std::uint64_t u, std::uint64_t v, double weight) {
    double& least = out[u].try_emplace(v, weight).first->second;
    least = std::min(least, weight);
  };
  for (const TestEdge& edge : graph.edges) {
    if (!reversed || !graph.directed) add(edge.source, edge.target, edge.weight);
    if (reversed || !graph.directed) add(edge.target, edge.source, edge.weight);
  }
  return out;
}

inline std::vector<double> dijkstra(const Neighbours& out,
                                    const std::vector<std::uint64_t>& sources, bool use_weights) {
  std::vector<double> distance(out.size(), far_away);
  std::priority_queue<std::pair<double, std::uint64_t>> queue;
  for (const std::uint64_t source : sources) queue.emplace(0, source);
  while (!queue.empty()) {
    const auto [negated, u] = queue.top();
    queue.pop();
    if (distance[u] != far_away) continue;
    distance[u] = 0 - negated;
    for (const auto& [v, weight] : out[u]) queue.emplace(negated - (use_weights ? weight : 1), v);
  }
  return distance;
}

inline std::vector<double> hops(const Neighbours& out, std::uint64_t source) {
  return dijkstra(out, {source}, false);
}

inline std::vector<double> as_distances(const std::vector<std::uint32_t>& depths) {
  std::vector<double> distances(depths.begin(), depths.end());
  std::ranges::replace(distances, static_cast<double>(~std::uint32_t{0}), far_away);
  return distances;
}

/// How many vertices have a parent that does not explain their distance.
inline std::size_t bad_parents(const Neighbours& out, const std::vector<double>& distance,
                               const std::vector<VertexNumber>& parent, std::uint64_t source,
                               bool use_weights) {
  std::size_t bad = 0;
  for (std::uint64_t v = 0; v < out.size(); ++v) {
    const VertexNumber u = parent[v];
    if (v == source || distance[v] == far_away) {
      bad += u != (v == source ? v : no_vertex_number);
    } else {
      bad += u == v || u >= out.size() || !out[u].contains(v) ||
             distance[u] + (use_weights ? out[u].at(v) : 1) != distance[v];
    }
  }
  return bad;
}

}  // namespace brink::test
