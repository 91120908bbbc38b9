// GAP stores a flag for direction, the counts of arcs and vertices, 64-bit row offsets, and 32-bit
// neighbours, each followed in a .wsg by a 32-bit weight. A directed graph then has its transpose.

#include <algorithm>
#include <cstring>

#include "brink/comm/detail/even_split.hpp"
#include "io/binary/binary.hpp"
#include "io/edges.hpp"
#include "io/pages.hpp"
#include "io/refuse.hpp"

namespace brink::io {
namespace {

constexpr std::size_t header_bytes = 17;

template <class T>
T value_at(std::string_view bytes, std::size_t offset) {
  T value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

/// Extents that give each rank r the items from `starts[r]` up to `starts[r + 1]`.
std::vector<Extent> extents_of(std::span<const std::uint64_t> starts, std::uint64_t offset,
                               std::size_t item_bytes) {
  constexpr std::uint64_t step = max_block_edges;
  std::vector<Extent> extents;
  for (int rank = 0; rank + 1 < std::ssize(starts); ++rank) {
    for (std::uint64_t at = starts[rank]; at < starts[rank + 1]; at += step) {
      extents.push_back(
          {offset + at * item_bytes, std::min(step, starts[rank + 1] - at) * item_bytes, rank});
    }
  }
  return extents;
}

/// Where the rows of this rank's vertices end.
std::vector<std::uint64_t> read_row_ends(Input& input, const detail::EvenSplit& split) {
  std::vector<std::uint64_t> starts;
  for (int rank = 0; rank <= input.comm().size(); ++rank) starts.push_back(split.begin(rank));
  const int rank = input.comm().rank();
  const std::vector<Extent> extents = extents_of(starts, header_bytes + 8, 8);
  std::vector<std::uint64_t> ends;
  input.scatter(extents, 1, [&](std::size_t, std::string_view bytes) {
    const std::size_t before = ends.size();
    if (before == 0 && input.is_plain()) reserve_mapped(ends, split.size(rank));
    ends.resize(before + bytes.size() / 8);
    std::memcpy(&ends[before], bytes.data(), bytes.size());
  });
  return ends;
}

/// Turns arcs of this rank's rows into edges.
struct ArcDecoder {
  const std::string& name;
  std::span<const std::uint64_t> row_ends;
  VertexNumber first_vertex;
  std::uint64_t vertices;
  std::size_t arc_bytes;
  Weights weights;  // `ignore` if the file has none.
  bool keeps_both_arcs;

  EdgeBlock edges_from(std::uint64_t arc, std::string_view bytes) const {
    EdgeBlock block;
    block.ends.low.reserve(2 * bytes.size() / arc_bytes);
    block.weights.reserve(weights != Weights::ignore ? bytes.size() / arc_bytes : 0);
    std::size_t row = std::ranges::upper_bound(row_ends, arc) - row_ends.begin();
    for (std::size_t at = 0; at < bytes.size(); at += arc_bytes, ++arc) {
      while (row_ends[row] <= arc) ++row;
      const auto source = static_cast<std::uint32_t>(first_vertex + row);
      const auto target = value_at<std::uint32_t>(bytes, at);
      const double weight = weights != Weights::ignore ? value_at<std::int32_t>(bytes, at + 4) : 1;
      if (target >= vertices) {
        refuse(name, "vertex {} has the neighbour {}, but there are {} vertices", source, target,
               vertices);
      }
      if (weight < 0 && weights == Weights::non_negative) {
        refuse(name, "the weight {} of the edge from {} to {} is negative", weight, source, target);
      }
      if (!keeps_both_arcs && source > target) continue;
      block.ends.low.push_back(source);
      block.ends.low.push_back(target);
      if (weights != Weights::ignore) block.weights.push_back(weight);
    }
    block.ends.low.shrink_to_fit();
    block.weights.shrink_to_fit();
    return block;
  }
};

}  // namespace

GraphInput read_gap(Input& input, const ReadOptions& options, bool has_weights) {
  const Comm& comm = input.comm();
  const std::string& name = input.name();
  const std::string head = input.head(header_bytes + 8);
  if (head.size() < header_bytes + 8)
    refuse(name, "it is too short for a GAP graph, so it is truncated");
  const auto arcs = value_at<std::uint64_t>(head, 1);
  const auto vertices = value_at<std::uint64_t>(head, 9);
  const bool directed = head[0] == 1;
  if ((head[0] != 0 && !directed) || vertices >> 31 != 0 || arcs >> 56 != 0 ||
      value_at<std::uint64_t>(head, header_bytes) != 0) {
    refuse(name, "it does not begin as a serialized GAP graph does");
  }
  if (vertices == 0) refuse(name, "it holds no graph: there is no vertex in it");
  const std::size_t arc_bytes = has_weights ? 8 : 4;
  const std::uint64_t arcs_offset = header_bytes + 8 * (vertices + 1);
  const std::uint64_t size =
      header_bytes + (directed ? 2 : 1) * (8 * (vertices + 1) + arcs * arc_bytes);
  if (input.is_plain()) input.require_size(size);
  const bool weighted = has_weights && options.weights != Weights::ignore;
  require_graph_memory(comm, name, vertices, directed ? arcs : arcs / 2, weighted);

  const detail::EvenSplit split(vertices, comm.size());
  const std::vector<std::uint64_t> ends = read_row_ends(input, split);
  std::vector<std::uint64_t> starts = comm.gather_all(ends.empty() ? arcs : ends.back());
  starts.insert(starts.begin(), 0);
  if (comm.any(!std::ranges::is_sorted(ends) || (!ends.empty() && ends[0] < starts[comm.rank()])) ||
      !std::ranges::is_sorted(starts) || starts.back() != arcs) {
    refuse(name, "its row offsets are corrupt");
  }

  const ArcDecoder decoder{.name = name,
                           .row_ends = ends,
                           .first_vertex = split.begin(comm.rank()),
                           .vertices = vertices,
                           .arc_bytes = arc_bytes,
                           .weights = weighted ? options.weights : Weights::ignore,
                           .keeps_both_arcs = directed || options.directed == true};
  const std::vector<Extent> extents = extents_of(starts, arcs_offset, arc_bytes);
  std::vector<EdgeBlock> blocks(extents.size());
  input.scatter(extents, options.threads, [&](std::size_t i, std::string_view bytes) {
    blocks[i] = decoder.edges_from((extents[i].offset - arcs_offset) / arc_bytes, bytes);
  });
  std::erase_if(blocks, [](const EdgeBlock& block) { return block.size() == 0; });
  input.require_size(size);

  const Reading reading{
      .name = name,
      .format = has_weights ? "GAP serialized graph with weights" : "GAP serialized graph",
      .directed = directed,
      .direction_reason = "the file's header says so",
      .weighted = weighted,
      .edges = count_edges(comm, blocks),
      .has_weights = has_weights};
  return {reading, Dictionary::range(comm, 0, vertices, false), std::move(blocks), std::nullopt};
}

}  // namespace brink::io
