#include "brink/graph/graph.hpp"

#include "brink/primitives/scan.hpp"
#include "graph/rows.hpp"

namespace brink {

Graph::Graph(std::shared_ptr<const VertexSpace> space, Adjacency out, Adjacency in, bool directed)
    : space_(std::move(space)),
      out_(std::move(out)),
      in_(std::move(in)),
      directed_(directed),
      arcs_(comm().sum(out_.arcs)) {}

VertexArray<std::uint64_t> Graph::out_degrees() const {
  const Rows rows = out_.rows();
  const auto lengths = allocate<std::uint64_t>("brink::row_lengths", layout().row_count);
  for_each_index(
      "brink::row_lengths", lengths.size(),
      KOKKOS_LAMBDA(std::uint64_t row) { lengths[row] = rows.length(row); });
  const Array<std::uint64_t> sums =
      layout().whole_rows() ? lengths : grid().row.sum_segments(lengths.data(), layout().stride);
  return VertexArray<std::uint64_t>(Kokkos::subview(sums, std::pair(0U, layout().owned)));
}

VertexArray<std::uint8_t> Graph::loops() const {
  const Rows rows = out_.rows();
  const Layout own = layout();
  const auto loops = vertex_array<std::uint8_t>("brink::loops", 0);
  for_each_index(
      "brink::count_loops", own.owned, KOKKOS_LAMBDA(std::uint64_t index) {
        const std::uint64_t* const row = rows.offsets + own.first_own_row + index;
        std::uint8_t count = 0;
        for (std::uint64_t arc = row[0]; arc < row[1]; ++arc) {
          count += rows.columns[arc] == own.first_own_column + index;
        }
        loops[own.vertex(index)] = count;
      });
  return loops;
}

Graph Graph::reversed() const {
  Graph turned = *this;
  std::swap(turned.out_, turned.in_);
  return turned;
}

Graph Graph::both_ways() const {
  if (!directed_) return *this;
  const Rows out = out_.rows();
  const Rows in = in_.rows();
  const std::uint32_t row_count = layout().row_count;

  Adjacency both;
  both.offsets = allocate<std::uint64_t>("brink::offsets", row_count + std::size_t{1});
  both.arcs = out_.arcs + in_.arcs;
  detail::allocate_arcs(both, *space_);
  const auto offsets = both.offsets;
  const auto columns = both.columns;
  const ArcWeights weights = both.weights();
  for_each_index(
      "brink::join_rows", offsets.size(), KOKKOS_LAMBDA(std::uint64_t row) {
        std::uint64_t next = offsets[row] = out.offsets[row] + in.offsets[row];
        if (row == row_count) return;
        const Rows* const sides[] = {&out, &in};
        for (const Rows* side : sides) {
          for (std::uint64_t arc = side->offsets[row]; arc < side->offsets[row + 1]; ++arc) {
            weights.set(next, side->weights[arc]);
            columns[next++] = side->columns[arc];
          }
        }
      });
  detail::finish_rows(both, *space_);
  return {space_, both, both, false};
}

}  // namespace brink
