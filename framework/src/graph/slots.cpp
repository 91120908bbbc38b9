#include "graph/slots.hpp"

#include "brink/profile/region.hpp"
#include "graph/crossing.hpp"

namespace brink::detail {
namespace {

/// What the ranks of a line call the vertex in one of this rank's slots.
struct OwnPlace {
  const std::uint32_t* index_of_slot;
  std::uint32_t rank;
  HubOrder order;
  ColumnForm form;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint32_t slot) const {
    const std::uint32_t index = index_of_slot[slot];
    if (index == no_index) return no_index;
    return form == ColumnForm::hub_key ? order.key(rank, index) : rank * order.stride + index;
  }
};

OwnPlace own_place(const VertexSpace& space, const GridLine& line, ColumnForm form) {
  return {space.numbering.index_of_slot.data(),
          static_cast<std::uint32_t>(line.comm().rank()),
          {static_cast<std::uint32_t>(line.size()), space.layout.stride},
          form};
}

Array<std::uint32_t> whole_table(const GridLine& line, const OwnPlace place,
                                 std::uint64_t own_slots) {
  const auto table = allocate<std::uint32_t>("brink::slot_table", own_slots * line.size());
  std::uint32_t* const own = table.data() + place.rank * own_slots;
  for_each_index(
      "brink::slot_table", own_slots,
      KOKKOS_LAMBDA(std::uint64_t slot) { own[slot] = place(slot); });
  line.share_segments(table.data(), own_slots, own_slots);
  return table;
}

void look_up(const std::uint32_t* table, std::uint32_t* slots, std::uint64_t count) {
  for_each_index(
      "brink::look_up_slots", count,
      KOKKOS_LAMBDA(std::uint64_t i) { slots[i] = table[slots[i]]; });
}

/// Asks the owners, for at most a load of slots at a time.
class Inquiry {
 public:
  Inquiry(const GridLine& line, OwnPlace place, std::uint32_t own_slots)
      : line_(line), place_(place), own_slots_(own_slots) {}

  void resolve(std::uint32_t* slots, std::uint64_t count) {
    grow(owners_, "brink::slot_owners", count);
    grow(dock_.outgoing, "brink::outgoing", count);
    std::uint32_t* const owners = owners_.data();
    std::uint32_t* const parcel = dock_.outgoing.data();
    const std::uint32_t own_slots = own_slots_;
    const Divider by_own_slots(own_slots);
    const OwnPlace place = place_;
    for_each_index(
        "brink::slot_owners", count,
        KOKKOS_LAMBDA(std::uint64_t i) { owners[i] = by_own_slots.quotient(slots[i]); });
    const auto pack = KOKKOS_LAMBDA(std::uint64_t i, std::uint64_t position) {
      parcel[position] = slots[i] - owners[i] * own_slots;
      slots[i] = position;
    };
    const Crossing crossing(line_, {owners, count}, pack, scratch_);
    std::uint32_t* const asked = crossing.carry(dock_);
    for_each_index(
        "brink::answer_slots", crossing.arriving(),
        KOKKOS_LAMBDA(std::uint64_t i) { asked[i] = place(asked[i]); });
    crossing.carry_back(dock_);
    look_up(parcel, slots, count);
  }

 private:
  const GridLine& line_;
  OwnPlace place_;
  std::uint32_t own_slots_;
  Array<std::uint32_t> owners_;
  Array<std::uint64_t> scratch_;
  Dock<std::uint32_t> dock_;
};

}  // namespace

Array<std::uint32_t> rows_of_slots(const VertexSpace& space) {
  const GridLine& line = space.grid.row;
  return whole_table(line, own_place(space, line, ColumnForm::column),
                     space.numbering.index_of_slot.size());
}

void resolve_columns(const VertexSpace& space, std::uint32_t* slots, std::uint64_t count,
                     ColumnForm form) {
  const Region region("columns");
  const GridLine& line = space.grid.column;
  const OwnPlace place = own_place(space, line, form);
  const std::uint64_t own_slots = space.numbering.index_of_slot.size();
  // A table of the whole column is the faster way, while it is not much larger than the list.
  if (own_slots * line.size() <= 2 * line.comm().sum(count) / line.size()) {
    return look_up(whole_table(line, place, own_slots).data(), slots, count);
  }
  Inquiry inquiry(line, place, own_slots);
  const std::uint64_t load = Crossing::load_size(line);
  for (std::uint64_t loads = divide_up(line.comm().max(count), load); loads != 0; --loads) {
    const std::uint64_t now = lesser(load, count);
    inquiry.resolve(slots, now);
    slots += now;
    count -= now;
  }
}

}  // namespace brink::detail
