#pragma once

// The ways to make a Graph. All are collective, on any communicator.

#include <cstdint>
#include <optional>
#include <string>

#include "brink/graph/build_options.hpp"
#include "brink/graph/graph.hpp"
#include "brink/io/read.hpp"

namespace brink {

/// Frees each block of `input` once it has been used, so move it in unless you need it again.
Graph build_graph(const Comm& comm, GraphInput input, const BuildOptions& options = {});

/// From a file, or a generator such as "kronecker:22".
Graph load_graph(const Comm& comm, const std::string& path, const ReadOptions& reading = {},
                 const BuildOptions& building = {});

/// One rank's edges between integer ids. Any rank may give any edge.
struct EdgeViews {
  Array<const std::uint64_t> sources;
  Array<const std::uint64_t> targets;
  Array<const double> weights = {};  ///< Empty, or one an edge.
  bool directed = true;
  /// If given, the vertices are 0 to `vertices` - 1; else they are the ids that the edges name.
  std::optional<std::uint64_t> vertices = {};
};

Graph graph_from_edges(const Comm& comm, const EdgeViews& edges, const BuildOptions& options = {});

/// From a square Kokkos Kernels `CrsMatrix`: entry (i, j) is an arc from i to j, and its value the
/// weight. Each rank gives the next block of rows, with global column numbers.
template <class CrsMatrix>
static Graph graph_from_matrix(const Comm& comm, const CrsMatrix& matrix, bool directed = true,
                               const BuildOptions& options = {}) {
  const std::uint64_t row_count = matrix.numRows();
  const std::uint64_t first_row = comm.sum_before(row_count);
  const auto sources = allocate<std::uint64_t>("brink::sources", matrix.nnz());
  const auto targets = allocate<std::uint64_t>("brink::targets", matrix.nnz());
  const auto weights = allocate<double>("brink::weights", matrix.nnz());
  const auto offsets = matrix.graph.row_map;
  const auto columns = matrix.graph.entries;
  const auto values = matrix.values;
  for_each_index(
      "brink::matrix_entries", row_count, KOKKOS_LAMBDA(std::uint64_t row) {
        for (auto entry = offsets(row); entry < offsets(row + 1); ++entry) {
          sources[entry] = first_row + row;
          targets[entry] = columns(entry);
          weights[entry] = values(entry);
        }
      });
  return graph_from_edges(comm, {sources, targets, weights, directed, comm.sum(row_count)},
                          options);
}

}  // namespace brink
