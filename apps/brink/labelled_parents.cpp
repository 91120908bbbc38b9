#include "labelled_parents.hpp"

#include "brink/engine/vertex_loops.hpp"

namespace brink::app {
namespace {

/// Where one grid column holds all the vertices, their labels are below 2^32.
Array<std::uint32_t> column_labels(const Graph& graph) {
  const detail::LocalIndexing indexing = graph.storage().indexing();
  if (!indexing.whole_rows()) return {};
  const auto labels =
      detail::allocate<std::uint32_t>("brink::column_labels", indexing.column_count);
  const Numbering numbering = graph.numbering();
  for_each_vertex(
      graph, KOKKOS_LAMBDA(Vertex v) {
        labels[indexing.first_own_column + v.index] = numbering.number(v);
      });
  graph.storage().grid().column.gather_segments(labels.data(), indexing.stride, indexing.stride);
  return labels;
}

std::vector<GlobalVertex> by_slot(const Numbering& numbering, const GlobalVertex* by_index) {
  const auto index_of_slot = numbering.index_of_slot;
  const auto values = detail::allocate<GlobalVertex>("brink::by_slot", index_of_slot.size());
  detail::for_each_index(
      "brink::order_by_slot", values.size(), KOKKOS_LAMBDA(std::uint64_t slot) {
        const std::uint32_t index = index_of_slot[slot];
        values[slot] = index == detail::no_index ? no_vertex : by_index[index];
      });
  return detail::to_host(values);
}

}  // namespace

LabelledParents::LabelledParents(const Graph& graph)
    : graph_(graph),
      by_slot_(detail::filled("brink::parent_labels", graph.numbering().index_of_slot.size(),
                              no_vertex_number)),
      label_of_column_(column_labels(graph)),
      by_index_(detail::filled("brink::parent_labels",
                               graph.storage().indexing().connected + std::size_t{1},
                               detail::no_index)) {}

void LabelledParents::assign(const VertexArray<GlobalVertex>& parent) const {
  const GlobalVertex* const parents = parent.view().data();
  if (!graph_.storage().indexing().whole_rows()) {
    const std::vector<VertexNumber> labels =
        numbers_of(graph_, by_slot(graph_.numbering(), parents));
    return detail::copy_to_device(by_slot_.data(), labels.data(),
                                  labels.size() * sizeof(VertexNumber));
  }
  // In two passes, each reads at random only from a small array. A root has an arc, so the
  // vertices without any are never reached.
  const std::uint32_t connected = graph_.storage().indexing().connected;
  const std::uint32_t* const labels = label_of_column_.data();
  std::uint32_t* const by_index = by_index_.data();
  detail::for_each_index(
      "brink::label_parents", detail::min(connected, graph_.storage().indexing().owned),
      KOKKOS_LAMBDA(std::uint64_t index) {
        by_index[index] = parents[index] == no_vertex
                              ? detail::no_index
                              : labels[static_cast<std::uint64_t>(parents[index])];
      });
  const std::uint32_t* const index_of_slot = graph_.numbering().index_of_slot.data();
  VertexNumber* const by_slot = by_slot_.data();
  detail::for_each_index(
      "brink::order_parents", by_slot_.size(), KOKKOS_LAMBDA(std::uint64_t slot) {
        // Widens `no_index` to `no_vertex_number` without a branch.
        by_slot[slot] = VertexNumber{by_index[detail::min(index_of_slot[slot], connected)] + 1} - 1;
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
