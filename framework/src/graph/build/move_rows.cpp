#include "graph/build/move_rows.hpp"

#include "brink/primitives/scan.hpp"
#include "brink/profile/region.hpp"
#include "graph/build/rows.hpp"
#include "primitives/pages.hpp"

namespace brink::detail {
namespace {

struct LengthOf {
  const std::uint64_t* offsets;

  KOKKOS_FUNCTION std::uint32_t operator()(std::uint32_t i) const {
    return offsets[i + 1] - offsets[i];
  }
};

/// Where each row begins while it is on its way. The move's peak of memory counts these, so they
/// are narrow.
struct TransitOffsets {
  Array<std::uint32_t> sent;
  Array<std::uint32_t> arrived;
};

Array<std::uint32_t> narrow_offsets(const std::uint32_t* lengths, std::uint64_t count) {
  const auto offsets = allocate<std::uint32_t>("brink::transit_offsets", count + 1);
  Kokkos::parallel_scan(
      "brink::transit_offsets", IndexRange(0, count + 1),
      KOKKOS_LAMBDA(std::uint64_t i, std::uint32_t& sum, bool final) {
        if (final) offsets[i] = sum;
        if (i < count) sum += lengths[i];
      });
  return offsets;
}

TransitOffsets send_lengths(const LocalCsr& old, VertexRoute& route) {
  ExchangeBuffers buffers;
  const std::uint32_t* const arrived = route.send(buffers, LengthOf{old.offsets.data()});
  const std::uint64_t sent = route.position.size();
  return {narrow_offsets(buffers.reserve<std::uint32_t>(sent), sent),
          narrow_offsets(arrived, route.index.size())};
}

Array<std::uint64_t> new_offsets(const Array<std::uint32_t>& arrived,
                                 const Array<std::uint32_t>& index, std::uint32_t rows) {
  const auto offsets = filled<std::uint64_t>("brink::offsets", rows + 1UL, 0);
  for_each_index(
      "brink::row_lengths", index.size(),
      KOKKOS_LAMBDA(std::uint64_t i) { offsets[index[i]] = arrived[i + 1] - arrived[i]; });
  scan_offsets(
      "brink::row_offsets", offsets.data(), rows,
      KOKKOS_LAMBDA(std::uint64_t i) { return offsets[i]; });
  return offsets;
}

/// Copies each row i of `from` to the row `places[i]` of `to`.
template <class T, class From, class To>
void copy_rows(const T* from, const From* from_offsets, T* to, const To* to_offsets,
               const Array<std::uint32_t>& places) {
  for_each_index(
      "brink::copy_rows", places.size(), KOKKOS_LAMBDA(std::uint64_t i) {
        T* next = to + to_offsets[places[i]];
        for (From arc = from_offsets[i], end = from_offsets[i + 1]; arc < end; ++arc)
          *next++ = from[arc];
      });
}

/// Calls `visit` with the same array of both, for the columns and for any weights.
template <class Visit>
void for_each_array(LocalCsr& old, const LocalCsr& moved, Visit visit) {
  visit(old.columns, moved.columns);
  if (moved.narrow_weights.size() != 0) visit(old.narrow_weights, moved.narrow_weights);
  if (moved.wide_weights.size() != 0) visit(old.wide_weights, moved.wide_weights);
}

}  // namespace

LocalCsr move_rows(LocalCsr& old, VertexRoute& route, const VertexSpace& space) {
  const Region region("place");
  const TransitOffsets transit = send_lengths(old, route);
  const std::uint64_t arcs = value_on_host(transit.arrived.data() + route.index.size());

  // The new arrays first hold what is sent. So that every rank has them, none is empty.
  LocalCsr moved;
  moved.arcs = max<std::uint64_t>(max(arcs, old.arcs), 1);
  release_freed_pages();
  allocate_arcs(moved, space);
  moved.arcs = arcs;
  for_each_array(old, moved, [&](auto& from, const auto& to) {
    copy_rows(from.data(), old.offsets.data(), to.data(), transit.sent.data(), route.position);
    from = {};
  });
  old = {};
  release_freed_pages();

  moved.offsets = new_offsets(transit.arrived, route.index, space.indexing.row_count);
  Array<std::byte> buffer;
  for_each_array(old, moved, [&]<class T>(Array<T>&, const Array<T>& items) {
    space.grid.all.comm().run_and_share_errors(
        [&] { grow(buffer, "brink::incoming", arcs * sizeof(T)); });
    T* const arrived = reinterpret_cast<T*>(buffer.data());
    route.exchange.send_runs(items.data(), transit.sent.data(), arrived, transit.arrived.data());
    copy_rows(arrived, transit.arrived.data(), items.data(), moved.offsets.data(), route.index);
  });
  fill(moved.columns.data() + arcs, column_slack, 0U);
  return moved;
}

}  // namespace brink::detail
