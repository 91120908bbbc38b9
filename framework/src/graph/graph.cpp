#include "brink/graph/graph.hpp"

#include "graph/build/rows.hpp"

namespace brink {

using namespace detail;

Graph::Graph(GraphStorage storage, bool directed)
    : storage_(std::move(storage)), directed_(directed), arcs_(comm().sum(storage_.out.arcs)) {}

VertexArray<std::uint64_t> Graph::out_degrees() const {
  const Array<std::uint64_t> degrees = whole_row_lengths(storage_.out, *storage_.space);
  return VertexArray<std::uint64_t>(
      Kokkos::subview(degrees, std::pair(0U, storage_.indexing().owned)), storage_.space->tag);
}

VertexArray<std::uint8_t> Graph::loops() const {
  const CsrView out = storage_.out.view();
  const LocalIndexing indexing = storage_.indexing();
  const auto loops = vertex_array<std::uint8_t>("brink::loops", 0);
  std::uint8_t* const counts = loops.view().data();
  for_each_index(
      "brink::count_loops", indexing.owned + out.segments.count, KOKKOS_LAMBDA(std::uint64_t i) {
        const bool is_segment = i >= indexing.owned;
        const RowArcs arcs =
            is_segment ? out.segment(i - indexing.owned) : out.arcs(indexing.row(LocalIndex(i)));
        if (!indexing.owns(arcs.row) || out.is_split(arcs.row) != is_segment) return;
        const LocalIndex v = indexing.index(arcs.row);
        std::uint8_t count = 0;
        for (std::uint64_t arc = arcs.first; arc < arcs.end; ++arc) {
          count += out.column(arc) == indexing.column(v);
        }
        if (count != 0) Kokkos::atomic_fetch_add(counts + v, count);
      });
  return loops;
}

Graph Graph::reversed() const {
  Graph turned = *this;
  std::swap(turned.storage_.out, turned.storage_.in);
  return turned;
}

Graph Graph::both_ways(ParallelArcs parallel) const {
  if (!directed_) return *this;
  const VertexSpace& space = *storage_.space;
  const CsrView out = storage_.out.view();
  const CsrView in = storage_.in.view();
  const std::uint32_t row_count = space.indexing.row_count;
  const bool merges = parallel == ParallelArcs::merge;
  const HubOrder order(space.grid.shape.rows, space.indexing.stride);

  LocalCsr both;
  both.offsets = allocate<std::uint64_t>("brink::offsets", row_count + std::size_t{1});
  both.arcs = storage_.out.arcs + storage_.in.arcs;
  allocate_arcs(both, space);
  const auto offsets = both.offsets;
  const auto columns = both.columns;
  const ArcWeights weights = both.weights();
  for_each_index(
      "brink::join_rows", offsets.size(), KOKKOS_LAMBDA(std::uint32_t i) {
        const Row row{i};
        std::uint64_t next = offsets[i] = out.begin(row) + in.begin(row);
        if (i == row_count) return;
        const CsrView* const directions[] = {&out, &in};
        for (const CsrView* csr : directions) {
          for (std::uint64_t arc = csr->begin(row); arc < csr->end(row); ++arc, ++next) {
            weights.set(next, csr->weights[arc]);
            columns[next] = merges ? order.key(csr->column(arc)) : csr->columns[arc];
          }
        }
      });
  if (merges) sort_and_merge(both, order);
  finish_rows(both, space);
  return {{storage_.space, both, both}, false};
}

}  // namespace brink
