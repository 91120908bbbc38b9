#pragma once

// What the phases of a traversal work on.

#include <cstdint>

#include "brink/engine/kernel.hpp"
#include "brink/engine/options.hpp"
#include "brink/graph/graph.hpp"
#include "brink/primitives/crew.hpp"

namespace brink::detail {

inline constexpr std::uint64_t no_priority = ~std::uint64_t{0};

/// What the threads count during one turn. Three are used in rotation, so that one can be cleared
/// without a barrier while another is read and the third is written.
struct alignas(64) Tally {
  std::uint64_t size;     ///< Of the next frontier.
  std::uint64_t listed;   ///< Of this frontier, while it turns from bits into a list.
  std::uint64_t touched;  ///< Own vertices with a message in the inbox.
  std::uint64_t touched_elsewhere;
  std::uint64_t piled;
  std::uint64_t urgency;  ///< The complement of the lowest priority piled, so that 0 means none.
  std::uint64_t examined;
};

/// Where a traversal stands. Every thread has a copy, and changes it in the same way. A *turn*
/// makes a new frontier: from the sources, by a step, or from the pile.
struct Course {
  std::uint64_t steps = 0;
  std::uint64_t priority = 0;
  std::uint64_t lowest_piled = no_priority;
  std::uint64_t listed_edges = 0;
  std::uint32_t size = 0;    ///< This rank's vertices in the frontier.
  std::uint32_t listed = 0;  ///< The grid row's, once they are listed for a push.
  std::uint32_t pile_size = 0;
  std::uint32_t side = 0;   ///< Which of the two lists or bitmaps holds the frontier.
  std::uint32_t tally = 0;  ///< Which of the three is being written.
  std::uint8_t pile_side = 0;
  bool as_bits = false;
  bool everyone = false;  ///< Whether the frontier is all the vertices.

  KOKKOS_FUNCTION std::uint32_t next_side() const { return 1 - side; }
  KOKKOS_FUNCTION std::uint32_t next_tally() const { return tally == 2 ? 0 : tally + 1; }
  KOKKOS_FUNCTION Step step() const { return {steps + 1, priority}; }
};

/// Whether a vertex is in the pile of later work, and if so whether that work is still to do.
enum class Piled : std::uint8_t { no, due, done };

/// The graph and the buffers, as plain pointers.
struct Field {
  Layout layout;
  Rows out;
  Rows in;
  std::uint64_t longest_row;

  /// By column. The visited set of a visit-once kernel, or else who has a message in the inbox.
  Bitmap seen;
  Bitmap frontier_bits[2];  ///< By column.
  Bitmap closed;            ///< By row: those that a pull skips.
  Bitmap locks;             ///< By column.
  std::uint32_t* frontier_lists[2];
  std::uint32_t* row_list;  ///< The grid row's frontier.
  std::uint64_t* frontier_offsets;
  std::uint64_t* slice_totals;
  std::uint32_t* touched;
  std::uint32_t* touched_elsewhere;
  std::uint32_t* piles[2];
  Piled* piled;
  Tally* tallies;
  void* inbox;         ///< By column.
  void* outbox;        ///< By column, and then a blank: the identity of Combine.
  void* row_messages;  ///< Beside `row_list`.

  bool counts_edges;
  bool pulls_into_bits;

  /// Whether some rows are so long that a push must divide its work by edge.
  KOKKOS_FUNCTION bool has_long_rows() const { return longest_row > 32; }

  KOKKOS_FUNCTION Tally& tally(const Course& course) const { return tallies[course.tally]; }
  /// The rows that a push expands.
  KOKKOS_FUNCTION const std::uint32_t* listed_rows(const Course& course) const {
    return layout.whole_rows() ? frontier_lists[course.side] : row_list;
  }
  KOKKOS_FUNCTION Bitmap own(Bitmap by_column) const {
    return by_column.from(layout.first_own_column);
  }
  KOKKOS_FUNCTION std::uint32_t connected_words() const { return layout.connected / word_bits; }
  /// The lanes of one of this rank's words that are vertices.
  KOKKOS_FUNCTION SubGroupMask owned_lanes(std::uint32_t word) const {
    const std::uint32_t first = word * word_bits;
    return first_lanes(layout.owned - lesser(first, layout.owned));
  }
};

/// A CPU thread copies what its inner loop reads, so that the compiler can see that no store
/// changes it. A device reads launch arguments from constant memory anyway.
template <class T>
using OwnCopy = std::conditional_t<runs_on_host, const T, const T&>;

BRINK_CREW_FUNCTION void count_examined(const Crew& crew, const Field& field, const Course& course,
                                        std::uint64_t edges) {
  if (field.counts_edges) add_up(crew, &field.tally(course).examined, edges);
}

}  // namespace brink::detail
