#include "graph/build/slots.hpp"

#include "brink/graph/detail/column_bytes.hpp"
#include "brink/graph/detail/remote_lookup.hpp"
#include "brink/profile/region.hpp"

namespace brink::detail {
namespace {

/// What the ranks of a line call the vertex in one of this rank's slots.
struct OwnPlace {
  const std::uint32_t* index_of_slot;
  std::uint32_t rank;
  std::uint32_t stride;
  HubOrder order;
  ColumnForm form;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint32_t slot) const {
    const std::uint32_t index = index_of_slot[slot];
    if (index == no_index) return no_index;
    return form == ColumnForm::hub_key ? order.key(rank, LocalIndex{index}) : rank * stride + index;
  }
};

OwnPlace own_place(const VertexSpace& space, const GridComm& line, ColumnForm form) {
  return {space.numbering.index_of_slot.data(),
          static_cast<std::uint32_t>(line.comm().rank()),
          space.indexing.stride,
          {static_cast<std::uint32_t>(line.size()), space.indexing.stride},
          form};
}

template <class Place>
void fill_own_part(std::uint32_t* table, const GridComm& line, const Place place,
                   std::uint64_t own_slots) {
  std::uint32_t* const own = table + line.comm().rank() * own_slots;
  for_each_index(
      "brink::slot_table", own_slots,
      KOKKOS_LAMBDA(std::uint64_t slot) { own[slot] = place(slot); });
}

template <class Place>
Array<std::uint32_t> whole_table(const GridComm& line, const Place& place,
                                 std::uint64_t own_slots) {
  const auto table = allocate<std::uint32_t>("brink::slot_table", own_slots * line.size());
  fill_own_part(table.data(), line, place, own_slots);
  line.gather_segments(table.data(), own_slots, own_slots);
  return table;
}

void look_up(const std::uint32_t* table, std::uint32_t* slots, std::uint64_t count) {
  for_each_index(
      "brink::look_up_slots", count,
      KOKKOS_LAMBDA(std::uint64_t i) { slots[i] = table[slots[i]]; });
}

/// Finds the owner of a slot that counts through the ranks of a line.
struct LocateSlot {
  const std::uint32_t* slots;
  std::uint32_t own_slots;
  Divider by_own_slots;

  KOKKOS_FUNCTION OwnerAndOffset operator()(std::uint64_t i) const {
    const std::uint32_t owner = by_own_slots.quotient(slots[i]);
    return {owner, slots[i] - owner * own_slots};
  }
};

/// Replaces each of `slots`, which count through the grid column's ranks, by `place(slot)` there.
template <class Place>
void ask_owners(const VertexSpace& space, const Place& place, std::uint64_t own_slots,
                std::uint32_t* slots, std::uint64_t count) {
  const GridComm& line = space.grid.column;
  // With room for a value for each column too, the table's memory serves an algorithm later.
  const std::uint64_t room = max<std::uint64_t>(own_slots, space.indexing.stride + 1UL);
  if (const auto memory = one_array(space, "brink::slot_table", room * sizeof(std::uint32_t))) {
    auto* const table = reinterpret_cast<std::uint32_t*>(memory.get());
    fill_own_part(table, line, place, own_slots);
    line.comm().barrier();
    return look_up(table, slots, count);
  }
  // A table on each rank is the next fastest way, while it is not much larger than the list.
  if (own_slots * line.size() <= 2 * line.comm().sum(count) / line.size()) {
    return look_up(whole_table(line, place, own_slots).data(), slots, count);
  }
  RemoteLookup<std::uint32_t> lookup(line);
  const std::uint64_t batch = lookup.batch_size();
  for (std::uint64_t batches = divide_up(line.comm().max(count), batch); batches != 0; --batches) {
    const std::uint64_t now = min(batch, count);
    lookup(now, LocateSlot{slots, static_cast<std::uint32_t>(own_slots), Divider(own_slots)}, place,
           slots);
    slots += now;
    count -= now;
  }
}

}  // namespace

Array<std::uint32_t> rows_of_slots(const VertexSpace& space) {
  const GridComm& line = space.grid.row;
  return whole_table(line, own_place(space, line, ColumnForm::column),
                     space.numbering.index_of_slot.size());
}

void resolve_columns(const VertexSpace& space, std::uint32_t* slots, std::uint64_t count,
                     ColumnForm form) {
  const Region region("columns");
  ask_owners(space, own_place(space, space.grid.column, form), space.numbering.index_of_slot.size(),
             slots, count);
}

void translate_columns(const VertexSpace& space, const Array<std::uint32_t>& new_column,
                       std::uint32_t* columns, std::uint64_t count) {
  const Region region("columns");
  ask_owners(space, ElementOf<std::uint32_t>{new_column.data()}, new_column.size(), columns, count);
}

}  // namespace brink::detail
