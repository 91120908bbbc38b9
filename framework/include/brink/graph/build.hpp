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

namespace detail {

template <class CrsMatrix>
struct ListMatrixEntries {
  CrsMatrix matrix;
  std::uint64_t first_row;
  Array<std::uint64_t> sources;
  Array<std::uint64_t> targets;
  Array<double> weights;

  KOKKOS_FUNCTION void operator()(std::uint64_t row) const {
    for (auto entry = matrix.graph.row_map(row); entry < matrix.graph.row_map(row + 1); ++entry) {
      sources[entry] = first_row + row;
      targets[entry] = matrix.graph.entries(entry);
      weights[entry] = matrix.values(entry);
    }
  }
};

}  // namespace detail

/// From a square Kokkos Kernels `CrsMatrix`: entry (i, j) is an arc from i to j, and its value the
/// weight. Each rank gives the next block of rows, with global column numbers.
template <class CrsMatrix>
Graph graph_from_matrix(const Comm& comm, const CrsMatrix& matrix, bool directed = true,
                        const BuildOptions& options = {}) {
  const std::uint64_t row_count = matrix.numRows();
  const detail::ListMatrixEntries<CrsMatrix> list{
      matrix, comm.sum_before(row_count),
      detail::allocate<std::uint64_t>("brink::sources", matrix.nnz()),
      detail::allocate<std::uint64_t>("brink::targets", matrix.nnz()),
      detail::allocate<double>("brink::weights", matrix.nnz())};
  detail::for_each_index("brink::matrix_entries", row_count, list);
  return graph_from_edges(
      comm, {list.sources, list.targets, list.weights, directed, comm.sum(row_count)}, options);
}

}  // namespace brink
