#pragma once

// The ways in which one rank indexes vertices; docs/internals.md has the picture. Each converts to
// an integer, to subscript an array, but nothing converts to one of them unasked.

#include <Kokkos_Macros.hpp>
#include <cstdint>

namespace brink::detail {

/// A vertex's place among its owner's vertex numbers. It is known before the graph is built.
enum Slot : std::uint32_t {};
/// A vertex's place in its owner's vertex arrays.
enum LocalIndex : std::uint32_t {};
/// A row of this rank's CSR block: a vertex of any rank in its grid row.
enum Row : std::uint32_t {};
/// A column of this rank's CSR block: a vertex of any rank in its grid column.
enum Column : std::uint32_t {};

inline constexpr std::uint32_t no_index = ~std::uint32_t{0};

/// An array whose elements are of one of those kinds.
template <class Index>
struct IndexList {
  std::uint32_t* data;

  KOKKOS_FUNCTION Index operator[](std::uint64_t i) const { return Index{data[i]}; }
  KOKKOS_FUNCTION void set(std::uint64_t i, Index index) const { data[i] = index; }
};

}  // namespace brink::detail
