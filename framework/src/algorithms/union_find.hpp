#pragma once

#include "brink/graph/detail/indices.hpp"
#include "brink/primitives/detail/atomics.hpp"
#include "brink/primitives/detail/prefetch.hpp"

namespace brink::detail {

/// Disjoint sets of columns that any number of threads change at once, without locks (Jayanti and
/// Tarjan, 2016). A member's cell holds a column nearer the root. A root's holds the least key that
/// any member has been given. Columns and keys are below 2^31.
struct UnionFind {
  static constexpr std::uint32_t root_bit = 1U << 31;
  static constexpr std::uint32_t root_without_key = ~0U;

  /// A CPU asks for a cell so many items ahead, and for its parent's half as many.
  static constexpr std::uint32_t lookahead = cpu_backend ? 32 : 0;

  struct Root {
    Column column;
    std::uint32_t cell;

    KOKKOS_FUNCTION std::uint32_t key() const { return cell - root_bit; }
  };

  std::uint32_t* cells;

  KOKKOS_FUNCTION SharedWord cell(std::uint32_t v) const { return SharedWord(cells + v); }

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

  /// The parent, or `v` itself if it is a root. It takes no branch.
  KOKKOS_FUNCTION Column above(Column v) const {
    const std::uint32_t parent = cell(v).load();
    return Column{parent ^ ((parent ^ v) & -(parent >> 31))};
  }

  // In these two, `a` is a root, or was one.

  KOKKOS_FUNCTION void give_key(Root a, std::uint32_t key) const {
    while (key < a.key() && !cell(a.column).replace(a.cell, root_bit + key)) a = find(a.column);
  }

  /// Returns what was the root of both a moment ago.
  KOKKOS_FUNCTION Root join(Root a, Column v) const {
    for (Root b = find(v); a.column != b.column; a = find(a.column), b = find(b.column)) {
      const Root low = a.column < b.column ? a : b;
      const Root high = a.column < b.column ? b : a;
      if (!cell(high.column).replace(high.cell, low.column)) continue;
      give_key(low, high.key());
      return low;
    }
    return a;
  }

  KOKKOS_FUNCTION void prefetch(Column v) const { prefetch_to_read(cells + v); }
};

}  // namespace brink::detail
