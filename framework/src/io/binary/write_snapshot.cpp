#include <algorithm>
#include <cstring>

#include "brink/comm/detail/rank_buckets.hpp"
#include "io/binary/binary.hpp"
#include "io/binary/snapshot.hpp"

namespace brink::io {
namespace {

using namespace snapshot;

template <class Values>
void put(std::string& bytes, const Values& values) {
  const ConstBytes raw = std::as_bytes(std::span(values));
  if (!raw.empty()) bytes.append(reinterpret_cast<const char*>(raw.data()), raw.size());
}

/// Ends the part that began at `begin` in `bytes`, which will lie at `offset` in the file.
void seal(std::string& bytes, std::size_t begin, std::uint64_t offset) {
  put(bytes, std::array{checksum(std::string_view(bytes).substr(begin), offset + begin)});
}

std::vector<Section> sections_of(const Comm& comm, const Dictionary::Share& ids,
                                 const PreparedRows& rows) {
  std::vector<Section> sections;
  const auto writer = static_cast<std::uint32_t>(comm.rank());
  for (std::size_t first = 0; first < ids.keys.size(); first += sections.back().rows) {
    Section& section = sections.emplace_back(
        Section{Content::ids, 0, 0, 0, writer, ids.starts[writer] + first, 0, 0});
    while (first + section.rows < ids.keys.size() && section.items < (1 << 20)) {
      section.items += ids.keys[first + section.rows++].size();
    }
  }
  for (const Content content : {Content::out_rows, Content::in_rows}) {
    std::uint64_t place = 0;
    for (const RowBlock& block : content == Content::out_rows ? rows.out : rows.in) {
      sections.push_back({content, !block.vertices.high.empty(), !block.neighbours.high.empty(),
                          !block.weights.empty(), writer, place++,
                          static_cast<std::uint32_t>(block.lengths.size()),
                          static_cast<std::uint32_t>(block.neighbours.size())});
    }
  }
  return sections;
}

void put_section(std::string& bytes, const Section& section, const GraphInput& graph,
                 const PreparedRows& rows, std::uint64_t offset) {
  if (section.content == Content::ids) {
    const Dictionary::Share& ids = graph.ids.share();
    const std::size_t first = section.place - ids.starts[section.writer];
    for (std::size_t i = first; i < first + section.rows; ++i) {
      put(bytes, std::array{static_cast<std::uint32_t>(ids.keys[i].size())});
    }
    bytes.append(ids.keys.bytes.data() + ids.keys.starts[first], section.items);
    bytes.resize(section.main_bytes() - 8);
    return seal(bytes, 0, offset);
  }
  const RowBlock& block =
      (section.content == Content::out_rows ? rows.out : rows.in)[section.place];
  for (const auto* words : {&block.vertices.low, &block.vertices.high, &block.lengths,
                            &block.neighbours.low, &block.neighbours.high}) {
    put(bytes, *words);
  }
  seal(bytes, 0, offset);
  if (block.weights.empty()) return;
  put(bytes, block.weights);
  seal(bytes, section.main_bytes(), offset);
}

/// The header and the index. The ranks' sections alternate, as the rounds of appending put them.
std::string front_of(const GraphInput& graph, const detail::RankBuckets<Section>& sections,
                     int ranks) {
  std::string index;
  for (std::size_t round = 0; index.size() < sections.items.size() * sizeof(Section); ++round) {
    for (int rank = 0; rank < ranks; ++rank) {
      if (round < sections.count(rank)) put(index, sections.of(rank).subspan(round, 1));
    }
  }
  const Reading& reading = graph.reading;
  const std::string text = reading.name + '\0' + reading.format + '\0' + reading.direction_reason;
  index += text;

  const Dictionary::Share& ids = graph.ids.share();
  Header header{.magic = {},
                .version = version,
                .writers = static_cast<std::uint32_t>(ranks),
                .directed = reading.directed,
                .weighted = reading.weighted,
                .id_kind = ids.kind,
                .gaps = ids.gaps,
                .text_bytes = static_cast<std::uint32_t>(text.size()),
                .first_id = ids.first,
                .ids = ids.count,
                .input_edges = reading.edges,
                .sections = sections.items.size(),
                .index_checksum = checksum(index, sizeof(Header)),
                .checksum = 0};
  std::ranges::copy(snapshot_magic, header.magic.begin());
  header.checksum = checksum(header);
  std::string front;
  put(front, std::array{header});
  return front + index;
}

}  // namespace

void write_snapshot(const Comm& comm, const GraphInput& graph, OutputFile& file) {
  if (!graph.prepared) throw Error("a snapshot is written from the rows of a built graph");
  const PreparedRows& rows = *graph.prepared;
  const std::vector<Section> mine = sections_of(comm, graph.ids.share(), rows);
  const auto is_sound = [&](const Section& section) {
    return section.is_sound(graph.reading.directed, graph.reading.weighted);
  };
  if (comm.any(!std::ranges::all_of(mine, is_sound))) {
    throw Error(
        "the rows for a snapshot must agree with the reading and keep to the size of a block");
  }
  const detail::RankBuckets<Section> all = detail::gather_on_root<Section>(comm, mine);
  std::string bytes = comm.is_root() ? front_of(graph, all, comm.size()) : "";
  file.append(bytes);

  std::uint64_t size = comm.sum<std::uint64_t>(bytes.size());
  for (std::uint64_t round = 0, rounds = comm.max<std::uint64_t>(mine.size()); round < rounds;
       ++round) {
    const std::uint64_t count =
        round < mine.size() ? mine[round].main_bytes() + mine[round].weight_bytes() : 0;
    const std::uint64_t offset = size + comm.sum_before(count);
    size += comm.sum(count);
    bytes.clear();
    if (count > 0) put_section(bytes, mine[round], graph, rows, offset);
    file.append(bytes);
  }
}

}  // namespace brink::io
