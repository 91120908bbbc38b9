#include "brink/graph/replica.hpp"

#include <optional>

#include "brink/graph/build.hpp"
#include "brink/graph/export.hpp"
#include "brink/graph/lookup.hpp"
#include "brink/profile/region.hpp"

namespace brink {
namespace {

/// Every rank's blocks, on every rank.
void share_rows(const Comm& comm, std::vector<detail::RowBlock>& blocks) {
  const auto share = [&]<class T>(std::vector<T>& items) {
    items = detail::share_with_all<T>(comm, items).items;
  };
  blocks.resize(comm.max<std::uint64_t>(blocks.size()));
  for (detail::RowBlock& block : blocks) {
    share(block.vertices.low);
    share(block.lengths);
    share(block.neighbours.low);
    share(block.weights);
  }
}

Graph copy_of(const Graph& original, const Replica::Prepare& prepare) {
  const Region region("replicate");
  if (original.ids().size() >> 32 != 0) {
    throw InputError(original.reading().name + " has too many vertices for a copy on each rank");
  }
  const Comm& comm = original.comm();
  const Comm alone = comm.split(comm.rank());
  detail::PreparedRows rows = prepared_rows(original);
  share_rows(comm, rows.out);
  share_rows(comm, rows.in);
  GraphInput input{original.reading(),
                   Dictionary::range(alone, 0, original.ids().size(), original.ids().has_gaps()),
                   {},
                   std::move(rows)};
  input.reading.directed = original.directed();
  std::optional<Graph> copy;
  comm.run_and_share_errors([&] {
    copy = build_graph(alone, std::move(input));
    if (prepare) prepare(*copy);
  });
  return *copy;
}

std::vector<double> to_host_by_number(const Graph& copy, const double* by_index) {
  const detail::NumberAtIndex number_at{copy.numbering()};
  const auto by_number = detail::filled("brink::by_number", copy.ids().size(), 0.0);
  detail::for_each_index(
      "brink::order_by_number", copy.storage().indexing().owned,
      KOKKOS_LAMBDA(std::uint32_t i) { by_number[number_at(i)] = by_index[i]; });
  return detail::to_host(by_number);
}

void add_by_number(const Graph& graph, const double* by_number, double* by_index) {
  const detail::NumberAtIndex number_at{graph.numbering()};
  detail::for_each_index(
      "brink::add_by_number", graph.storage().indexing().owned,
      KOKKOS_LAMBDA(std::uint32_t i) { by_index[i] += by_number[number_at(i)]; });
}

}  // namespace

double Replica::bytes_for(const Graph& original) {
  const double per_arc = (original.reading().weighted ? 24 : 8) * (original.directed() ? 2 : 1);
  return 100 * static_cast<double>(original.ids().size()) +
         per_arc * static_cast<double>(original.arc_count());
}

Replica::Replica(const Graph& original, const Prepare& prepare)
    : original_(original), copy_(copy_of(original, prepare)) {}

std::vector<GlobalVertex> Replica::copies_of(std::span<const GlobalVertex> vertices) const {
  return vertices_numbered(copy_, numbers_of(original_, vertices));
}

void Replica::add_up(const VertexArray<double>& of_copy,
                     const VertexArray<double>& of_original) const {
  copy_.storage().require_own_arrays(of_copy);
  original_.storage().require_own_arrays(of_original);
  std::vector<double> sums = to_host_by_number(copy_, of_copy.view().data());
  original_.comm().reduce(sums, Reduction::sum);
  Array<double> buffer;
  add_by_number(original_, detail::staged<double>(sums, buffer), of_original.view().data());
  detail::wait_for_kernels();
}

}  // namespace brink
