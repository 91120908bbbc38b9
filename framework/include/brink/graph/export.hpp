#pragma once

#include <cstdint>
#include <vector>

#include "brink/comm/detail/even_split.hpp"
#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/graph/graph.hpp"

namespace brink {

namespace detail {

template <class T>
struct ValueInSlot {
  const std::uint32_t* index_of_slot;
  const T* by_index;
  T* by_slot;

  KOKKOS_FUNCTION void operator()(std::uint64_t slot) const {
    by_slot[slot] = index_of_slot[slot] == no_index ? T{} : by_index[index_of_slot[slot]];
  }
};

template <class T>
std::vector<T> by_slot(const Numbering& numbering, const T* by_index) {
  const auto values = allocate<T>("brink::by_slot", numbering.index_of_slot.size());
  for_each_index("brink::order_by_slot", values.size(),
                 ValueInSlot<T>{numbering.index_of_slot.data(), by_index, values.data()});
  return to_host(values);
}

}  // namespace detail

/// Copies vertex arrays to the host in the order of the ids, each rank taking a consecutive share.
/// Everything here is collective but `numbers()`.
class Export {
 public:
  explicit Export(Graph graph);

  /// This rank's share of the vertices, rising.
  const std::vector<VertexNumber>& numbers() const { return numbers_; }
  std::vector<std::string> ids() const { return graph_.ids().ids(numbers_); }

  template <class T>
  std::vector<T> values(const VertexArray<T>& array) const {
    graph_.storage().require_own_arrays(array);
    const detail::RankBuckets<T> arrived =
        send_home(detail::by_slot(graph_.numbering(), array.view().data()));
    std::vector<T> ordered;
    ordered.reserve(numbers_.size());
    for (const VertexNumber number : numbers_) ordered.push_back(item_for(arrived, number));
    return ordered;
  }

  /// As `values`, with each vertex given by its number.
  std::vector<VertexNumber> vertex_numbers(const VertexArray<GlobalVertex>& array) const;

  /// Takes a vertex number as a label for each of `numbers()`. Returns for each the least of all
  /// ranks' vertices with the same label.
  std::vector<VertexNumber> least_with_same_label(std::vector<VertexNumber> labels) const;

 private:
  template <class T>
  detail::RankBuckets<T> send_home(const std::vector<T>& by_slot) const {
    return detail::all_to_all<T>(graph_.comm(), [&](int home) {
      return std::span(by_slot.begin() + first_slot_for_[home],
                       by_slot.begin() + first_slot_for_[home + 1]);
    });
  }

  template <class T>
  const T& item_for(const detail::RankBuckets<T>& arrived, VertexNumber number) const {
    const auto [owner, slot] = graph_.numbering().partition.locate(number);
    return arrived.items[arrived.starts[owner] + slot - first_slot_from_[owner]];
  }

  Graph graph_;
  std::vector<std::uint64_t> first_slot_for_;   // Of this rank's slots, in each rank's share.
  std::vector<std::uint64_t> first_slot_from_;  // Of each rank's slots, in this rank's share.
  std::vector<VertexNumber> numbers_;
};

/// Collective. The vertices with these numbers; `no_vertex` for `no_vertex_number`.
VertexArray<GlobalVertex> vertices_numbered(const Graph& graph,
                                            const VertexArray<VertexNumber>& numbers);

/// Collective. The graph's rows by vertex number, to write as a snapshot.
detail::PreparedRows prepared_rows(const Graph& graph);

}  // namespace brink
