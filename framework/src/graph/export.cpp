#include "brink/graph/export.hpp"

#include <algorithm>
#include <unordered_map>

#include "brink/graph/lookup.hpp"

namespace brink {

using namespace detail;

namespace {

/// The first of `owner`'s slots whose number is at least `number`.
std::uint64_t first_slot_from(const Numbering& numbering, std::uint32_t owner,
                              VertexNumber number) {
  std::uint32_t low = 0;
  for (std::uint32_t high = numbering.index_of_slot.size(); low < high;) {
    const std::uint32_t middle = low + (high - low) / 2;
    if (numbering.partition.number({owner, Slot{middle}}) < number) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// The vertex number at each index of the line's ranks, whose first is `first_rank`.
std::vector<VertexNumber> line_numbers(const Graph& graph, const GridComm& line,
                                       std::uint32_t first_rank, std::uint32_t rank_step) {
  const std::vector<std::uint32_t> own =
      to_host(graph.numbering().slot_of_index.data(), graph.storage().indexing().owned);
  const RankBuckets<std::uint32_t> slots = share_with_all(line.comm(), std::span(own));
  std::vector<VertexNumber> numbers(std::size_t{graph.storage().indexing().stride} * line.size());
  for (int member = 0; member < line.size(); ++member) {
    std::ranges::transform(
        slots.of(member), numbers.begin() + member * std::size_t{graph.storage().indexing().stride},
        [&](std::uint32_t slot) {
          return graph.numbering().partition.number({first_rank + member * rank_step, Slot{slot}});
        });
  }
  return numbers;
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

Export::Export(Graph graph) : graph_(std::move(graph)) {
  const Comm& comm = graph_.comm();
  const Numbering& numbering = graph_.numbering();
  const EvenSplit shares(graph_.ids().size(), comm.size());
  for (int rank = 0; rank <= comm.size(); ++rank) {
    first_slot_for_.push_back(first_slot_from(numbering, comm.rank(), shares.begin(rank)));
  }
  first_slot_from_ = comm.swap_counts(std::span(first_slot_for_).first(comm.size()));

  const RankBuckets<std::uint32_t> indices = send_home(to_host(numbering.index_of_slot));
  numbers_.reserve(shares.size(comm.rank()));
  for (auto number = shares.begin(comm.rank()); number < shares.end(comm.rank()); ++number) {
    if (item_for(indices, number) != no_index) numbers_.push_back(number);
  }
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
  const auto rows = line_numbers(graph, grid.row, grid.column.comm().rank(), grid.shape.rows);
  const auto columns =
      line_numbers(graph, grid.column, grid.row.comm().rank() * grid.shape.rows, 1);
  PreparedRows prepared{row_blocks(graph.storage().out, rows, columns), {}};
  if (graph.directed()) prepared.in = row_blocks(graph.storage().in, rows, columns);
  return prepared;
}

}  // namespace brink
