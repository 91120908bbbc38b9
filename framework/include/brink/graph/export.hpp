#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "brink/comm/detail/even_split.hpp"
#include "brink/comm/detail/rank_buckets.hpp"
#include "brink/graph/detail/exchange.hpp"
#include "brink/graph/graph.hpp"

namespace brink {

namespace detail {

template <class T>
struct Scatter {
  T* results;
  const std::uint32_t* places;
  const T* values;

  KOKKOS_FUNCTION void operator()(std::uint64_t i) const { results[places[i]] = values[i]; }
};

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
    detail::ExchangeBuffers buffers;
    scatter(buffers.reserve<T>(positions_.size()), positions_, array.view().data());
    const T* const arrived = exchange_->send<T>(buffers).data();
    T* const ordered = buffers.reserve<T>(places_.size());
    scatter(ordered, places_, arrived);
    return detail::to_host(ordered, places_.size());
  }

  /// As `values`, with each vertex given by its number.
  std::vector<VertexNumber> vertex_numbers(const VertexArray<GlobalVertex>& array) const;

  /// Takes a vertex number as a label for each of `numbers()`. Returns for each the least of all
  /// ranks' vertices with the same label.
  std::vector<VertexNumber> least_with_same_label(std::vector<VertexNumber> labels) const;

 private:
  template <class T>
  static void scatter(T* results, const Array<std::uint32_t>& places, const T* values) {
    detail::for_each_index("brink::export", places.size(),
                           detail::Scatter<T>{results, places.data(), values});
  }

  Graph graph_;
  std::shared_ptr<detail::Exchange> exchange_;  // It has bucketed the vertices by their shares.
  Array<std::uint32_t> positions_;              // By local index, among those that are sent.
  Array<std::uint32_t> places_;                 // In `numbers_`, of each that arrives.
  std::vector<VertexNumber> numbers_;
};

/// Collective. The vertices with these numbers; `no_vertex` for `no_vertex_number`.
VertexArray<GlobalVertex> vertices_numbered(const Graph& graph,
                                            const VertexArray<VertexNumber>& numbers);

/// Collective. The graph's rows by vertex number, to write as a snapshot.
detail::PreparedRows prepared_rows(const Graph& graph);

}  // namespace brink
