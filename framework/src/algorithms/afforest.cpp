// Union-find that looks at few arcs (Sutton, Ben-Nun and Barak, IPDPS 2018). Joining each vertex to
// its first two neighbours usually forms most of the largest component. Its vertices then need do
// no more, since any arc that leaves it is also seen from the other end.
//
// A set's key becomes the first place of its members in the RandomOrder. The sample that finds the
// largest set is the start of that order, so that set's other members need not give theirs.

#include "algorithms/afforest.hpp"

#include <algorithm>

#include "algorithms/random_order.hpp"
#include "algorithms/second_neighbours.hpp"
#include "brink/engine/vertex_loops.hpp"
#include "brink/graph/detail/column_bytes.hpp"
#include "graph/build/slots.hpp"

namespace brink::detail {
namespace {

/// As in ECL-CC, each vertex starts below its first neighbour, which takes no atomic operation. It
/// does so only if that neighbour comes earlier in the order of a row, so no cycle can form.
void start_below_first_neighbours(const UnionFind sets, const Graph& graph) {
  const LocalIndexing indexing = graph.storage().indexing();
  const std::uint32_t* const firsts = graph.storage().out.first_neighbours.data();
  const HubOrder order(graph.comm().size(), indexing.stride);
  const std::uint32_t rank = graph.comm().rank();
  std::uint32_t* const own = sets.cells + indexing.first_own_column;
  for_each_index(
      "brink::make_sets", indexing.owned_connected(), KOKKOS_LAMBDA(std::uint64_t i) {
        const std::uint32_t first = firsts[i];
        const bool is_later = order.key(Column{first}) >= order.key(rank, LocalIndex(i));
        static_assert(no_index == UnionFind::root_without_key);
        own[i] = first | -std::uint32_t{is_later};
      });
}

/// Gives the first vertices of the order their keys. Returns a member of the set that has most of
/// them on any rank, or `no_index` if none of them has a cell.
Column sample_largest_set(const UnionFind sets, const Graph& graph, const RandomOrder order) {
  constexpr std::uint64_t samples = 512;
  const LocalIndexing indexing = graph.storage().indexing();
  const Numbering numbering = graph.numbering();
  const std::uint64_t numbers = graph.ids().size();
  const auto roots = allocate<std::uint32_t>("brink::sampled_roots", min(samples, order.places()));
  for_each_index(
      "brink::sample_roots", roots.size(), KOKKOS_LAMBDA(std::uint32_t place) {
        roots[place] = no_index;
        const VertexNumber number = order.number_at(place);
        const OwnerAndSlot home = numbering.partition.locate(number);
        if (number >= numbers || home.owner != numbering.rank) return;
        const GlobalVertex v = numbering.vertex_in(home.slot, indexing.stride);
        if (v == no_vertex || indexing.index(v) >= indexing.connected) return;
        const UnionFind::Root root = sets.find(Column(v));
        sets.give_key(root, place);
        roots[place] = root.column;
      });
  std::vector<std::uint32_t> seen = to_host(roots);
  std::erase(seen, no_index);
  std::ranges::sort(seen);
  std::uint64_t longest = 0;
  std::uint32_t best = no_index;
  for (std::size_t i = 0; i + longest < seen.size(); ++i) {
    for (; i + longest < seen.size() && seen[i + longest] == seen[i]; ++longest) best = seen[i];
  }
  return Column(graph.storage().grid().column.comm().max(longest << 32 | best));
}

/// `largest` is any member of that set, or `no_index`.
KOKKOS_INLINE_FUNCTION bool is_largest(const UnionFind& sets, UnionFind::Root root,
                                       Column largest) {
  return root.column == largest ||
         (largest != no_index && root.column == sets.find(largest).column);
}

/// Joins the arcs of rows that are split, since one thread would take too long over a hub's.
void join_segments_outside(Column largest, const UnionFind sets, const CsrView csr,
                           const LocalIndexing indexing) {
  for_each_index(
      "brink::join_segments", csr.segments.count, KOKKOS_LAMBDA(std::uint64_t i) {
        const auto [row, first, end] = csr.segment(i);
        UnionFind::Root root = sets.find(indexing.column(indexing.index(row)));
        if (is_largest(sets, root, largest)) return;
        for (std::uint64_t arc = first; arc < end; ++arc) root = sets.join(root, csr.column(arc));
      });
}

void join_outside(Column largest, const UnionFind sets, const Graph& graph,
                  const RandomOrder order) {
  const LocalIndexing indexing = graph.storage().indexing();
  const Numbering numbering = graph.numbering();
  const CsrView out = graph.storage().out.view();
  const CsrView in = graph.storage().in.view();
  const bool directed = graph.directed();
  const std::uint32_t count = indexing.owned_connected();
  constexpr std::uint32_t lookahead = UnionFind::lookahead;
  const bool looks_ahead = lookahead != 0 && !graph.storage().space->has_locality();
  for_each_index(
      "brink::join_other_neighbours", count, KOKKOS_LAMBDA(std::uint32_t i) {
        const Row row{i};
        const Column v = indexing.column(LocalIndex{i});
        if (looks_ahead && i + lookahead < count) sets.prefetch(sets.above(Column{v + lookahead}));
        if (sets.above(v) == largest) return;
        UnionFind::Root root = sets.find(v);
        if (is_largest(sets, root, largest)) {
          if (root.column != v) sets.cell(v).store(root.column);
          return;
        }
        sets.give_key(root, order.place_of(numbering.number(indexing.vertex(LocalIndex{i}))));
        for (auto arc = out.begin(row); !out.is_split(row) && arc < out.end(row); ++arc)
          root = sets.join(root, out.column(arc));
        for (auto arc = in.begin(row); directed && !in.is_split(row) && arc < in.end(row); ++arc)
          root = sets.join(root, in.column(arc));
      });
  if (out.segments.count != 0) join_segments_outside(largest, sets, out, indexing);
  if (directed && in.segments.count != 0) join_segments_outside(largest, sets, in, indexing);
}

Components labels_of(const UnionFind sets, const Graph& graph, const RandomOrder order,
                     const VertexArray<VertexNumber>& label) {
  const LocalIndexing indexing = graph.storage().indexing();
  const Numbering numbering = graph.numbering();
  const auto count = reduce_vertices<Sum, std::uint64_t>(
      graph, KOKKOS_LAMBDA(Vertex v) {
        if (v.index >= indexing.connected) {
          label[v] = numbering.number(v);
          return true;
        }
        const Column column = indexing.column(LocalIndex{v.index});
        const UnionFind::Root root = sets.find(column);
        label[v] = order.number_at(root.key());
        return root.column == column;
      });
  return {label, count};
}

}  // namespace

std::optional<Components> afforest(const Graph& graph, std::uint64_t least_cores_to_hook) {
  const VertexSpace& space = *graph.storage().space;
  ColumnBytes cells;
  if (!space.indexing.whole_rows() ||
      max<std::uint64_t>(space.indexing.column_count, space.ids.size()) > UnionFind::root_bit ||
      !cells.grow_if_one_array(space, "brink::union_find", sizeof(std::uint32_t))) {
    return std::nullopt;
  }
  const UnionFind sets{reinterpret_cast<std::uint32_t*>(cells.data())};
  const RandomOrder order(space.ids.size());
  const Comm& comm = space.grid.column.comm();
  start_below_first_neighbours(sets, graph);
  const auto label = graph.vertex_array<VertexNumber>("brink::component");
  // The sum is also the barrier after which all cells are set.
  if (comm.sum<std::uint64_t>(concurrency()) >= least_cores_to_hook && cpu_backend) {
    hook_second_neighbours(sets, graph, label.view().data());
  } else {
    join_second_neighbours(sets, graph);
    comm.barrier();
  }
  join_outside(sample_largest_set(sets, graph, order), sets, graph, order);
  comm.barrier();
  return labels_of(sets, graph, order, label);
}

}  // namespace brink::detail
