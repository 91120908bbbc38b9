#pragma once

#include <cassert>
#include <cstdint>
#include <utility>

#include "brink/primitives/arithmetic.hpp"
#include "brink/primitives/array.hpp"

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
/// Set, in debug builds on a host, while a kernel's edge functions run.
inline thread_local bool on_an_edge = false;
}  // namespace detail

/// A value for each vertex, held by its owner. Copies share the values, as Kokkos Views do.
template <class T>
class VertexArray {
 public:
  VertexArray() = default;
  explicit VertexArray(Array<T> values) : values_(std::move(values)) {}

  KOKKOS_FORCEINLINE_FUNCTION T& operator[](Vertex v) const {
#if !defined(NDEBUG) && !defined(__CUDA_ARCH__)
    assert(!detail::on_an_edge && "along() and follows() may run where neither end's values are");
#endif
    return values_.data()[v.index];
  }

  /// This rank's values, by `Vertex::index`.
  const Array<T>& view() const { return values_; }

  void fill(const T& value) const { brink::fill(values_.data(), values_.size(), value); }

 private:
  Array<T> values_;
};

/// Asks a CPU to fetch the vertex's values.
template <class... T>
KOKKOS_FORCEINLINE_FUNCTION void prefetch(Vertex v, const VertexArray<T>&... arrays) {
  (prefetch_to_write(&arrays[v]), ...);
}

}  // namespace brink
