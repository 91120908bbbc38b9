#include "labelled_parents.hpp"

#include "brink/engine/vertex_loops.hpp"

namespace brink::app {
namespace {

Array<VertexNumber> column_labels(const Graph& graph) {
  const Layout layout = graph.layout();
  if (!layout.whole_rows()) return {};
  const auto labels = allocate<VertexNumber>("brink::column_labels", layout.column_count);
  const Numbering numbering = graph.numbering();
  for_each_vertex(
      graph,
      KOKKOS_LAMBDA(Vertex v) { labels[layout.first_own_column + v.index] = numbering.number(v); });
  graph.grid().column.share_segments(labels.data(), layout.stride, layout.stride);
  return labels;
}

}  // namespace

LabelledParents::LabelledParents(const Graph& graph)
    : graph_(graph),
      by_slot_(
          filled("brink::parent_labels", graph.numbering().index_of_slot.size(), no_vertex_number)),
      label_of_column_(column_labels(graph)) {}

void LabelledParents::assign(const VertexArray<GlobalVertex>& parent) const {
  const GlobalVertex* const parents = parent.view().data();
  if (!graph_.layout().whole_rows()) {
    std::vector<GlobalVertex> own = detail::by_slot(graph_.numbering(), parents);
    const std::vector<VertexNumber> labels = numbers_of(graph_, own);
    return copy_bytes(by_slot_.data(), labels.data(), labels.size() * sizeof(VertexNumber));
  }
  const std::uint32_t* const index_of_slot = graph_.numbering().index_of_slot.data();
  const VertexNumber* const labels = label_of_column_.data();
  VertexNumber* const by_slot = by_slot_.data();
  for_each_index(
      "brink::label_parents", by_slot_.size(), KOKKOS_LAMBDA(std::uint64_t slot) {
        const std::uint32_t index = index_of_slot[slot];
        const auto column =
            static_cast<std::uint64_t>(index == no_index ? no_vertex : parents[index]);
        // No branch, since half the vertices of a Kronecker graph are unreached, at random.
        const std::uint64_t unreached = -(column >> 63);
        by_slot[slot] = labels[column & ~unreached] | unreached;
      });
}

std::vector<VertexNumber> LabelledParents::exported(const Export& exported) const {
  const auto slot_of_index = graph_.numbering().slot_of_index;
  const auto by_slot = by_slot_;
  return exported.values(map_vertices<VertexNumber>(
      graph_, "brink::parent_labels",
      KOKKOS_LAMBDA(Vertex v) { return by_slot[slot_of_index[v.index]]; }));
}

}  // namespace brink::app
