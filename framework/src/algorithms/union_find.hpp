#pragma once

#include "brink/graph/detail/indices.hpp"
#include "brink/primitives/detail/atomics.hpp"
#include "brink/primitives/detail/prefetch.hpp"

namespace brink::detail {

/// Disjoint sets of columns that any number of threads change at once, without locks (Jayanti and
/// Tarjan, 2016). A member's cell holds a column nearer the root, and a root's holds its key. The
/// root of a set is the member with the least key. Columns and keys are below 2^31.
struct UnionFind {
  static constexpr std::uint32_t root_bit = 1U << 31;

  struct Root {
    Column column;
    std::uint32_t cell;

    KOKKOS_FUNCTION std::uint32_t key() const { return cell - root_bit; }
  };

  std::uint32_t* cells;

  KOKKOS_FUNCTION SharedWord cell(std::uint32_t v) const { return SharedWord(cells + v); }

  KOKKOS_FUNCTION void make_set(Column v, std::uint32_t key) const { cells[v] = root_bit + key; }

  /// Shortens the path that it follows. Any ancestor is a valid parent, so that needs no swap.
  KOKKOS_FUNCTION Root find(Column v) const {
    std::uint32_t parent = cell(v).load();
    if (parent >= root_bit) return {v, parent};
    for (;;) {
      const std::uint32_t next = cell(parent).load();
      if (next >= root_bit) return {Column{parent}, next};
      cell(v).store(next);
      v = Column{parent};
      parent = next;
    }
  }

  /// A quick test, which may miss a member further from `ancestor`.
  KOKKOS_FUNCTION bool is_just_below(Column v, Column ancestor) const {
    const std::uint32_t parent = cell(v).load();
    return parent == ancestor || (parent < root_bit && cell(parent).load() == ancestor);
  }

  /// `a` is a root, or was one. Returns what was the root of both a moment ago.
  KOKKOS_FUNCTION Root join(Root a, Column v) const {
    for (Root b = find(v); a.column != b.column; a = find(a.column), b = find(b.column)) {
      if (b.cell < a.cell) {
        if (cell(a.column).replace(a.cell, b.column)) return b;
      } else if (cell(b.column).replace(b.cell, a.column)) {
        break;
      }
    }
    return a;
  }

  KOKKOS_FUNCTION void prefetch(Column v) const { prefetch_to_read(cells + v); }
  KOKKOS_FUNCTION void prefetch_parent(Column v) const {
    const std::uint32_t parent = cell(v).load();
    prefetch_to_read(cells + (parent < root_bit ? parent : v));
  }
};

}  // namespace brink::detail
