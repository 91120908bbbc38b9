#pragma once

// A test helper for kernel authors.

#include <cmath>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "brink/engine/options.hpp"
#include "brink/graph/build.hpp"
#include "brink/graph/export.hpp"

namespace brink {

/// Collective. Runs `compute(graph, options)`, which passes the options to `traverse` and returns a
/// VertexArray, under push, pull and the automatic choice, on every grid that `comm` allows, with a
/// roomy and a tiny pool. Compares each with a run of pushes on one rank, and describes the first
/// difference. Reals may differ by `tolerance`, relatively. The graph, a file or a generator, must
/// be small enough for every rank to hold.
template <class Compute>
std::optional<std::string> find_disagreement(const Comm& comm, const std::string& graph_name,
                                             Compute compute, const ReadOptions& reading = {},
                                             double tolerance = 1e-9) {
  const auto same = [&]<class T>(const T& a, const T& b) {
    if constexpr (std::is_floating_point_v<T>) {
      return a == b || (std::isfinite(b) && std::abs(a - b) <= tolerance * std::abs(b));
    } else {
      return a == b;
    }
  };
  const auto results = [&](const Graph& graph, const Export& exported,
                           const TraverseOptions& options) {
    const auto array = compute(graph, options);
    if constexpr (std::is_same_v<decltype(array), const VertexArray<GlobalVertex>>) {
      return exported.vertex_numbers(array);
    } else {
      return exported.values(array);
    }
  };
  const Graph whole = load_graph(comm.split(comm.rank()), graph_name, reading);
  const auto expected = results(whole, Export(whole), {.direction = Direction::push});

  for (int columns = 1; columns <= comm.size(); ++columns) {
    if (comm.size() % columns != 0) continue;
    const GridShape shape{comm.size() / columns, columns};
    const Graph graph = load_graph(comm, graph_name, reading, {shape, {}});
    const Export exported(graph);
    const std::uint64_t first = comm.sum_before(exported.numbers().size());
    for (const auto& [direction, name] :
         {std::pair(Direction::push, "push"), std::pair(Direction::pull, "pull"),
          std::pair(Direction::automatic, "the automatic choice")}) {
      for (const std::uint32_t pool_chunks : {0U, 1U}) {
        const auto got =
            results(graph, exported, {.direction = direction, .pool_chunks = pool_chunks});
        VertexNumber wrong = no_vertex_number;
        for (std::size_t i = got.size(); i-- > 0;) {
          if (!same(got[i], expected[first + i])) wrong = exported.numbers()[i];
        }
        wrong = comm.min(wrong);
        if (wrong == no_vertex_number) continue;
        return "vertex " + graph.ids().ids(std::span(&wrong, 1)).front() + " differs under " +
               name + " on a " + shape.text() + " grid" +
               (pool_chunks == 1 ? " with a tiny pool" : "");
      }
    }
  }
  return std::nullopt;
}

}  // namespace brink
