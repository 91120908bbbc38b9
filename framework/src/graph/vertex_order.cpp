#include "graph/vertex_order.hpp"

#include "brink/primitives/group_by_key.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

/// Sorts slots: by falling degree in eight classes an octave, then no arcs, then no vertex.
struct SlotClass {
  static constexpr std::uint32_t isolated = 512;
  static constexpr std::uint32_t absent = 513;

  const std::uint64_t* degrees;
  Dealing dealing;
  std::uint32_t rank;
  std::uint64_t declared;  // A number from here on is a vertex only if it has an arc.
  bool by_degree;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t slot) const {
    const std::uint64_t degree = degrees[slot];
    if (degree == 0) {
      return dealing.number({rank, static_cast<std::uint32_t>(slot)}) < declared ? isolated
                                                                                 : absent;
    }
    if (!by_degree) return 0;
    const unsigned dropped_bits = greater(highest_one(degree), 3U) - 3;
    return isolated - static_cast<std::uint32_t>(8 * dropped_bits + (degree >> dropped_bits));
  }
};

/// Whether the neighbour at the end of a random arc has far more arcs than a random vertex.
bool has_hubs(const Comm& comm, const Array<std::uint64_t>& degrees) {
  const auto moment = [&](int power) {
    double sum = 0;
    const std::uint64_t* const all = degrees.data();
    Kokkos::parallel_reduce(
        "brink::degree_moment", IndexRange(0, degrees.size()),
        KOKKOS_LAMBDA(std::uint64_t slot, double& partial) {
          const auto degree = static_cast<double>(all[slot]);
          partial += power == 2 ? degree * degree : power == 1 ? degree : lesser(degree, 1.0);
        },
        sum);
    return comm.sum(sum);
  };
  const double vertices = moment(0);
  const double arcs = moment(1);
  return moment(2) * vertices > 4 * arcs * arcs;
}

std::uint32_t whole_words(std::uint64_t bits) { return divide_up(bits, word_bits) * word_bits; }

}  // namespace

void order_vertices(VertexSpace& space, const Array<std::uint64_t>& degrees) {
  const Region region("order");
  const Grid& grid = space.grid;
  const Comm& comm = grid.all.comm();
  Numbering& numbering = space.numbering;
  const std::uint64_t slots = degrees.size();

  const SlotClass slot_class{degrees.data(), numbering.dealing, numbering.rank,
                             space.ids.has_gaps() ? 0 : space.ids.size(), has_hubs(comm, degrees)};
  numbering.slot_of_index = allocate<std::uint32_t>("brink::slot_of_index", slots);
  numbering.index_of_slot = allocate<std::uint32_t>("brink::index_of_slot", slots);
  std::uint32_t* const slot_of_index = numbering.slot_of_index.data();
  std::uint32_t* const index_of_slot = numbering.index_of_slot.data();
  Array<std::uint64_t> cursors;
  const std::vector<std::uint64_t> starts = group_by_key(
      slots, SlotClass::absent + 1, slot_class,
      KOKKOS_LAMBDA(std::uint64_t slot, std::uint64_t index) {
        slot_of_index[index] = slot;
        index_of_slot[slot] = slot_class(slot) == SlotClass::absent ? no_index : index;
      },
      cursors);

  Layout& layout = space.layout;
  layout.owned = starts[SlotClass::absent];
  layout.stride = whole_words(comm.max<std::uint64_t>(greater(layout.owned, 1U)));
  layout.connected = whole_words(comm.max(starts[SlotClass::isolated]));
  layout.row_count = layout.stride * grid.shape.columns;
  layout.column_count = layout.stride * grid.shape.rows;
  layout.first_own_row = layout.stride * grid.row.comm().rank();
  layout.first_own_column = layout.stride * grid.column.comm().rank();
  layout.first_column_id = std::uint64_t{layout.column_count} * grid.row.comm().rank();
  space.vertices = comm.sum<std::uint64_t>(layout.owned);
  space.connected_vertices = comm.sum(starts[SlotClass::isolated]);
}

}  // namespace brink::detail
