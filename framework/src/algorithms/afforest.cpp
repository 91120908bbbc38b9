// Union-find that looks at few arcs (Sutton, Ben-Nun and Barak, IPDPS 2018). Joining each vertex to
// its first two neighbours usually forms most of the largest component. Its vertices then need do
// no more, since any arc that leaves it is also seen from the other end.

#include "algorithms/afforest.hpp"

#include <algorithm>

#include "algorithms/random_order.hpp"
#include "algorithms/union_find.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/graph/detail/column_bytes.hpp"

namespace brink::detail {
namespace {

constexpr unsigned sampled_arcs = 2;
/// A CPU asks for a vertex's cell so many vertices ahead, and for its parent's half as many.
constexpr std::uint32_t lookahead = cpu_backend ? 32 : 0;

/// The row's kth neighbour, or `v` if it has none. The copies of the first are read in sequence.
KOKKOS_INLINE_FUNCTION Column neighbour(const CsrView& csr, std::uint32_t row, unsigned k,
                                        Column v) {
  const EllSlice& first = csr.first_neighbours;
  if (k < first.depth) {
    const std::uint32_t entry = first.entries[k * first.pitch + row];
    return entry != no_index ? Column{entry} : v;
  }
  const Column column = csr.column(csr.begin(Row{row}) + k);  // Rows are padded.
  return k < csr.length(Row{row}) ? column : v;
}

void join_first_neighbours(const UnionFind sets, const VertexSpace& space, const CsrView out) {
  const LocalIndexing indexing = space.indexing;
  const bool looks_ahead = lookahead != 0 && !space.has_locality();
  for_each_index(
      "brink::join_first_neighbours", indexing.connected, KOKKOS_LAMBDA(std::uint32_t i) {
        const Column v = indexing.column(LocalIndex{i});
        for (unsigned k = 0; looks_ahead && i + lookahead < indexing.connected && k < sampled_arcs;
             ++k) {
          sets.prefetch(neighbour(out, i + lookahead, k, v));
          sets.prefetch_parent(neighbour(out, i + lookahead / 2, k, v));
        }
        UnionFind::Root root = sets.find(v);
        for (unsigned k = 0; k < sampled_arcs; ++k) root = sets.join(root, neighbour(out, i, k, v));
      });
}

/// A member of the set that is most common in a sample of all ranks' vertices.
Column in_largest_set(const UnionFind sets, const LocalIndexing indexing, const Comm& comm) {
  constexpr std::uint32_t samples = 256;
  const auto roots = allocate<std::uint32_t>("brink::sampled_roots", comm.is_root() ? samples : 0);
  const std::uint32_t ranks = comm.size();
  for_each_index(
      "brink::sample_roots", roots.size(), KOKKOS_LAMBDA(std::uint32_t i) {
        roots[i] = sets.find(Column(i % ranks * indexing.stride + scramble(i) % indexing.connected))
                       .column;
      });
  std::vector<std::uint32_t> seen = to_host(roots);
  std::ranges::sort(seen);
  std::uint64_t best = 0;
  for (std::size_t i = 0, longest = 0; i + longest < seen.size(); ++i) {
    for (; i + longest < seen.size() && seen[i + longest] == seen[i]; ++longest) best = seen[i];
  }
  return Column(comm.max(best));
}

void join_outside(Column largest, const UnionFind sets, const Graph& graph) {
  const LocalIndexing indexing = graph.storage().indexing();
  const CsrView out = graph.storage().out.view();
  const CsrView in = graph.storage().in.view();
  const bool directed = graph.directed();
  const bool looks_ahead = lookahead != 0 && !graph.storage().space->has_locality();
  for_each_index(
      "brink::join_other_neighbours", indexing.connected, KOKKOS_LAMBDA(std::uint32_t i) {
        const Row row{i};
        const Column v = indexing.column(LocalIndex{i});
        if (looks_ahead && i + lookahead < indexing.connected)
          sets.prefetch_parent(Column{v + lookahead});
        if (sets.is_just_below(v, largest)) return;
        UnionFind::Root root = sets.find(v);
        if (root.column == largest || root.column == sets.find(largest).column) return;
        for (auto arc = out.begin(row) + sampled_arcs; arc < out.end(row); ++arc)
          root = sets.join(root, out.column(arc));
        for (auto arc = in.begin(row); directed && arc < in.end(row); ++arc)
          root = sets.join(root, in.column(arc));
      });
}

}  // namespace

std::optional<Components> afforest(const Graph& graph) {
  const VertexSpace& space = *graph.storage().space;
  const LocalIndexing indexing = space.indexing;
  const Numbering numbering = space.numbering;
  ColumnBytes cells;
  if (!indexing.whole_rows() ||
      max<std::uint64_t>(indexing.column_count, space.ids.size()) > UnionFind::root_bit ||
      !cells.grow_if_one_array(space, "brink::union_find", sizeof(std::uint32_t))) {
    return std::nullopt;
  }
  const UnionFind sets{reinterpret_cast<std::uint32_t*>(cells.data())};
  const Comm& comm = space.grid.column.comm();

  for_each_index(
      "brink::make_sets", indexing.connected, KOKKOS_LAMBDA(std::uint32_t i) {
        const LocalIndex v{i};
        sets.make_set(
            indexing.column(v),
            i < indexing.owned ? RandomOrder::place_of(numbering.number(indexing.vertex(v))) : 0);
      });
  if (indexing.connected != 0) {
    comm.barrier();
    join_first_neighbours(sets, space, graph.storage().out.view());
    comm.barrier();
    join_outside(in_largest_set(sets, indexing, comm), sets, graph);
    comm.barrier();
  }

  const auto label = graph.vertex_array<VertexNumber>("brink::component");
  const auto count = reduce_vertices<Sum, std::uint64_t>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        if (v.index >= indexing.connected) {
          label[v] = numbering.number(v);
          return true;
        }
        const Column column = indexing.column(LocalIndex{v.index});
        const UnionFind::Root root = sets.find(column);
        label[v] = RandomOrder::number_at(root.key());
        return root.column == column;
      });
  return Components{label, count};
}

}  // namespace brink::detail
