#pragma once

#include <cassert>
#include <cstdint>
#include <utility>

#include "brink/graph/detail/graph_tag.hpp"
#include "brink/primitives/detail/array.hpp"
#include "brink/primitives/detail/prefetch.hpp"

namespace brink {

/// A vertex on any rank, in one graph's own numbering. `ids_of` turns it into the user's id.
enum class GlobalVertex : std::uint64_t {};
inline constexpr GlobalVertex no_vertex{~std::uint64_t{0}};

/// A vertex that this rank owns.
struct Vertex {
  std::uint32_t index;
  GlobalVertex id;
};

namespace detail {
/// Set, in debug builds on a host, while a kernel's `along` or `follows` runs.
inline thread_local bool in_edge_function = false;
}  // namespace detail

/// A value for each vertex, held by its owner. Copies share the values, as Kokkos Views do.
template <class T>
class VertexArray {
 public:
  VertexArray() = default;
  explicit VertexArray(Array<T> values, detail::GraphTag graph = detail::GraphTag::any)
      : values_(std::move(values)), graph_(graph) {}

  KOKKOS_FUNCTION VertexArray(const VertexArray& other)
      : values_(other.values_), graph_(other.graph_) {
#ifndef BRINK_DEVICE_PASS
    detail::ArrayCheck::report_copy(graph_);
#endif
  }
  VertexArray& operator=(const VertexArray&) = default;

  KOKKOS_FORCEINLINE_FUNCTION T& operator[](Vertex v) const {
#ifndef BRINK_DEVICE_PASS
    assert(!detail::in_edge_function &&
           "along() and follows() may run where neither end's values are");
    assert(v.index < values_.size() && "the vertex is of another graph");
#endif
    return values_.data()[v.index];
  }

  /// This rank's values, by `Vertex::index`.
  const Array<T>& view() const { return values_; }

  void fill(const T& value) const { detail::fill(values_.data(), values_.size(), value); }

 private:
  Array<T> values_;
  detail::GraphTag graph_ = detail::GraphTag::any;
};

/// Asks for the vertex's values to be brought into the cache.
template <class... T>
KOKKOS_FORCEINLINE_FUNCTION void prefetch(Vertex v, const VertexArray<T>&... arrays) {
  (detail::prefetch_to_write(&arrays[v]), ...);
}

}  // namespace brink
