#include "brink/graph/export.hpp"

#include <algorithm>
#include <unordered_map>

#include "brink/graph/lookup.hpp"
#include "brink/primitives/scan.hpp"

namespace brink {

using namespace detail;

namespace {

/// The vertex number at each index of the line's ranks.
std::vector<VertexNumber> line_numbers(const Graph& graph, const GridComm& line) {
  const LocalIndexing indexing = graph.storage().indexing();
  const auto numbers =
      allocate<VertexNumber>("brink::line_numbers", std::size_t{indexing.stride} * line.size());
  VertexNumber* const own = numbers.data() + std::size_t{indexing.stride} * line.comm().rank();
  const NumberAtIndex number_at{graph.numbering()};
  for_each_index(
      "brink::own_numbers", indexing.stride,
      KOKKOS_LAMBDA(std::uint32_t i) { own[i] = i < indexing.owned ? number_at(i) : 0; });
  line.gather_segments(numbers.data(), indexing.stride, indexing.stride);
  return to_host(numbers);
}

/// Sends each vertex's place in its share to the rank that has that share.
std::span<const std::uint32_t> send_to_shares(const Graph& graph, const EvenSplit& shares,
                                              Exchange& exchange, ExchangeBuffers& buffers,
                                              const Array<std::uint32_t>& positions) {
  const NumberAtIndex number_at{graph.numbering()};
  const std::uint64_t share = max<std::uint64_t>(shares.size(0), 1);
  const auto homes = allocate<std::uint32_t>("brink::homes", positions.size());
  std::uint32_t* const position = positions.data();
  std::uint32_t* const home = homes.data();
  // Until a vertex has its position, that element holds its place in its share.
  for_each_index(
      "brink::find_shares", positions.size(), KOKKOS_LAMBDA(std::uint32_t i) {
        const VertexNumber number = number_at(i);
        home[i] = number / share;
        position[i] = number % share;
      });
  std::uint32_t* const sent = buffers.reserve<std::uint32_t>(positions.size());
  exchange.bucket(
      positions.size(), ElementOf<std::uint32_t>{home},
      KOKKOS_LAMBDA(std::uint64_t i, std::uint64_t place) {
        sent[place] = position[i];
        position[i] = place;
      });
  return exchange.send<std::uint32_t>(buffers);
}

/// Not every number is a vertex. Sets the place of each that `arrived` among those that are, and
/// returns their numbers in order.
std::vector<VertexNumber> close_gaps(const std::uint32_t* arrived,
                                     const Array<std::uint32_t>& places, VertexNumber first,
                                     std::uint64_t share) {
  const auto before = filled<std::uint64_t>("brink::vertices_before", share + 1, 0);
  for_each_index(
      "brink::mark_vertices", places.size(),
      KOKKOS_LAMBDA(std::uint64_t i) { before[arrived[i]] = 1; });
  scan_offsets(
      "brink::count_vertices", before.data(), share,
      KOKKOS_LAMBDA(std::uint64_t i) { return before[i]; });
  const auto numbers = allocate<VertexNumber>("brink::numbers", places.size());
  for_each_index(
      "brink::place_vertices", places.size(), KOKKOS_LAMBDA(std::uint64_t i) {
        places[i] = before[arrived[i]];
        numbers[places[i]] = first + arrived[i];
      });
  return to_host(numbers);
}

std::vector<RowBlock> row_blocks(const LocalCsr& csr, const std::vector<VertexNumber>& rows,
                                 const std::vector<VertexNumber>& columns) {
  const std::vector<std::uint64_t> offsets = to_host(csr.offsets);
  std::vector<RowBlock> blocks;
  std::size_t row = 0;
  for (std::uint64_t first = 0; first < csr.arcs; first += max_block_edges) {
    const std::uint64_t count = min(max_block_edges, csr.arcs - first);
    RowBlock& block = blocks.emplace_back();
    for (std::uint64_t at = first; at < first + count; at += block.lengths.back()) {
      while (offsets[row + 1] <= at) ++row;
      block.vertices.push_back(rows[row]);
      block.lengths.push_back(min(offsets[row + 1], first + count) - at);
    }
    block.neighbours.low.reserve(count);
    for (const std::uint32_t column : to_host(csr.columns.data() + first, count)) {
      block.neighbours.push_back(columns[column]);
    }
    const ArcWeights weights = csr.weights();
    if (weights.wide != nullptr) block.weights = to_host(weights.wide + first, count);
    if (weights.narrow != nullptr) {
      const std::vector<float> narrow = to_host(weights.narrow + first, count);
      block.weights.assign(narrow.begin(), narrow.end());
    }
  }
  return blocks;
}

/// Applies a collective look-up to all of `keys`, in batches that bound its memory.
template <class Result, class Key, class LookUp>
std::vector<Result> look_up_in_batches(const Comm& comm, const std::vector<Key>& keys,
                                       LookUp look_up) {
  constexpr std::size_t batch = 1 << 16;
  std::vector<Result> results;
  results.reserve(keys.size());
  const auto longest = comm.max<std::uint64_t>(keys.size());
  for (std::size_t first = 0; first < longest; first += batch) {
    const auto rest = std::span(keys).subspan(results.size());
    const std::vector<Result> found = look_up(rest.first(std::min(batch, rest.size())));
    results.insert(results.end(), found.begin(), found.end());
  }
  return results;
}

}  // namespace

Export::Export(Graph graph)
    : graph_(std::move(graph)),
      exchange_(std::make_shared<Exchange>(graph_.storage().grid().all)),
      positions_(allocate<std::uint32_t>("brink::positions", graph_.storage().indexing().owned)) {
  const int rank = graph_.comm().rank();
  const EvenSplit shares(graph_.ids().size(), graph_.comm().size());
  ExchangeBuffers buffers;
  const auto arrived = send_to_shares(graph_, shares, *exchange_, buffers, positions_);
  places_ = allocate<std::uint32_t>("brink::places", arrived.size());
  numbers_ = close_gaps(arrived.data(), places_, shares.begin(rank), shares.size(rank));
}

std::vector<VertexNumber> Export::vertex_numbers(const VertexArray<GlobalVertex>& array) const {
  return look_up_in_batches<VertexNumber>(graph_.comm(), values(array),
                                          [&](auto batch) { return numbers_of(graph_, batch); });
}

std::vector<VertexNumber> Export::least_with_same_label(std::vector<VertexNumber> labels) const {
  const Comm& comm = graph_.comm();
  const EvenSplit shares(graph_.ids().size(), comm.size());
  const VertexNumber first = shares.begin(comm.rank());
  const auto home = [&](VertexNumber label) { return shares.home(label); };

  // Each label's least vertex is found on the rank whose share the label is in.
  struct Member {
    VertexNumber label;
    VertexNumber number;
  };
  std::vector<VertexNumber> least(shares.size(comm.rank()), no_vertex_number);
  const auto offer = [&](const Member& member) {
    least[member.label - first] = std::min(least[member.label - first], member.number);
  };
  std::unordered_map<VertexNumber, std::size_t> place_in_remote;
  std::vector<Member> remote;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (home(labels[i]) == comm.rank()) {
      offer({labels[i], numbers_[i]});
    } else if (place_in_remote.try_emplace(labels[i], remote.size()).second) {
      remote.push_back({labels[i], numbers_[i]});  // The numbers rise, so this is the least here.
    }
  }
  const RankBuckets<Member> offered = all_to_all(
      comm, bucket_by_rank(
                comm.size(), remote.size(), [&](std::size_t i) { return home(remote[i].label); },
                [&](std::size_t i) { return remote[i]; }));
  for (const Member& member : offered.items) offer(member);

  const std::vector<VertexNumber> answers = ask<Member>(
      comm, remote, [&](const Member& member) { return home(member.label); },
      [&](const Member& member) { return least[member.label - first]; });
  for (VertexNumber& label : labels) {
    label = home(label) == comm.rank() ? least[label - first] : answers[place_in_remote[label]];
  }
  return labels;
}

VertexArray<GlobalVertex> vertices_numbered(const Graph& graph,
                                            const VertexArray<VertexNumber>& numbers) {
  const std::vector<GlobalVertex> found =
      look_up_in_batches<GlobalVertex>(graph.comm(), to_host(numbers.view()),
                                       [&](auto batch) { return vertices_numbered(graph, batch); });
  auto vertices = graph.vertex_array<GlobalVertex>("brink::numbered_vertices");
  copy_to_device(vertices.view().data(), found.data(), found.size() * sizeof(GlobalVertex));
  return vertices;
}

PreparedRows prepared_rows(const Graph& graph) {
  const ProcessGrid& grid = graph.storage().grid();
  const auto rows = line_numbers(graph, grid.row);
  const auto columns = line_numbers(graph, grid.column);
  PreparedRows prepared{row_blocks(graph.storage().out, rows, columns), {}};
  if (graph.directed()) prepared.in = row_blocks(graph.storage().in, rows, columns);
  return prepared;
}

}  // namespace brink
