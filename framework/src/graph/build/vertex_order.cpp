#include "graph/build/vertex_order.hpp"

#include "brink/primitives/detail/counting_sort.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

/// Sorts slots: by falling degree in eight classes an octave, then no arcs, then no vertex.
struct SlotClass {
  static constexpr std::uint32_t isolated = 512;
  static constexpr std::uint32_t absent = 513;

  const std::uint64_t* degrees;
  BlockCyclicPartition partition;
  std::uint32_t rank;
  std::uint64_t declared;  // A number from here on is a vertex only if it has an arc.
  bool by_degree;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint64_t slot) const {
    const std::uint64_t degree = degrees[slot];
    if (degree == 0) {
      return partition.number({rank, Slot(slot)}) < declared ? isolated : absent;
    }
    if (!by_degree) return 0;
    const unsigned dropped_bits = max(highest_one(degree), 3U) - 3;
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
          partial += power == 2 ? degree * degree : power == 1 ? degree : min(degree, 1.0);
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
  const Comm& comm = space.grid.all.comm();
  Numbering& numbering = space.numbering;
  const std::uint64_t slots = degrees.size();

  space.has_hubs = has_hubs(comm, degrees);
  const SlotClass slot_class{degrees.data(), numbering.partition, numbering.rank,
                             space.ids.has_gaps() ? 0 : space.ids.size(), space.has_hubs};
  numbering.slot_of_index = allocate<std::uint32_t>("brink::slot_of_index", slots);
  numbering.index_of_slot = allocate<std::uint32_t>("brink::index_of_slot", slots);
  std::uint32_t* const slot_of_index = numbering.slot_of_index.data();
  std::uint32_t* const index_of_slot = numbering.index_of_slot.data();
  constexpr std::uint32_t classes = SlotClass::absent + 1;
  CountingSort sort;
  const std::span<const std::uint64_t> starts = sort(
      EvenSlices(slots, classes), classes, slot_class,
      KOKKOS_LAMBDA(std::uint64_t slot, std::uint64_t index) {
        slot_of_index[index] = slot;
        index_of_slot[slot] = slot_class(slot) == SlotClass::absent ? no_index : index;
      });
  index_vertices(space, starts[SlotClass::absent], starts[SlotClass::isolated]);
}

void index_vertices(VertexSpace& space, std::uint32_t owned, std::uint32_t connected) {
  const ProcessGrid& grid = space.grid;
  const Comm& comm = grid.all.comm();
  LocalIndexing& indexing = space.indexing;
  indexing.owned = owned;
  indexing.stride = whole_words(comm.max<std::uint64_t>(max(indexing.owned, 1U)));
  indexing.connected = whole_words(comm.max<std::uint64_t>(connected));
  indexing.row_count = indexing.stride * grid.shape.columns;
  indexing.column_count = indexing.stride * grid.shape.rows;
  indexing.first_own_row = Row(indexing.stride * grid.row.comm().rank());
  indexing.first_own_column = Column(indexing.stride * grid.column.comm().rank());
  indexing.first_column_id = std::uint64_t{indexing.column_count} * grid.row.comm().rank();
  space.owned_by_rank = comm.gather_all(indexing.owned);
  space.vertices = comm.sum<std::uint64_t>(indexing.owned);
  space.connected_vertices = comm.sum<std::uint64_t>(connected);
}

}  // namespace brink::detail
