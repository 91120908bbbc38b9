#include <algorithm>
#include <cstring>
#include <numeric>
#include <tuple>

#include "brink/comm/detail/even_split.hpp"
#include "brink/io/memory.hpp"
#include "io/binary/binary.hpp"
#include "io/binary/snapshot.hpp"
#include "io/edges.hpp"
#include "io/pages.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/weights.hpp"

namespace brink::io {
namespace {

using namespace snapshot;

template <class T>
void take(std::string_view& bytes, std::size_t count, std::vector<T>& values) {
  const auto* first = reinterpret_cast<const T*>(bytes.data());
  reserve_mapped(values, count);
  values.assign(first, first + count);
  bytes.remove_prefix(count * sizeof(T));
}

void take(std::string_view& bytes, std::size_t count, bool wide, NumberList& numbers) {
  take(bytes, count, numbers.low);
  if (wide) take(bytes, count, numbers.high);
}

class SnapshotReader {
 public:
  SnapshotReader(Input& input, const ReadOptions& options)
      : input_(input), comm_(input.comm()), options_(options) {}

  GraphInput read() {
    read_header();
    read_index();
    plan();
    input_.scatter(extents_, options_.threads,
                   [&](std::size_t i, std::string_view bytes) { load(i, bytes); });
    input_.require_size(size_);

    GraphInput graph{reading(), dictionary(), {}, std::move(rows_)};
    if (options_.directed.value_or(graph.reading.directed) != graph.reading.directed) {
      unprepare(graph, false);
      graph.reading.edges = count_edges(comm_, graph.edges);
    }
    return graph;
  }

 private:
  /// What an extent holds, and which of this rank's blocks it fills.
  struct Part {
    const Section* section;
    bool is_weights;
    std::size_t block;
  };

  void require(bool holds, const char* what) const {
    if (!holds) refuse(input_.name(), "the snapshot is corrupt: {}", what);
  }

  void read_header() {
    const std::string head = input_.head(sizeof header_);
    if (!head.starts_with(snapshot_magic))
      refuse(input_.name(), "it does not begin as a Brink snapshot does");
    if (head.size() < sizeof header_) refuse(input_.name(), "the snapshot is truncated");
    std::memcpy(&header_, head.data(), sizeof header_);
    if (header_.version != version) {
      refuse(input_.name(), "the snapshot has version {}, and this Brink reads version {}",
             header_.version, version);
    }
    require(checksums_match(header_.checksum, checksum(header_)),
            "the checksum of its header is wrong");
    require(header_.sections < (1 << 26) && header_.text_bytes < (1 << 20) && header_.writers > 0 &&
                header_.id_kind <= IdKind::names && header_.ids > 0 &&
                header_.ids - 1 <= ~header_.first_id &&
                (header_.directed | header_.weighted | header_.gaps) <= 1,
            "its header holds impossible values");
    weighted_ = header_.weighted != 0 && options_.weights != Weights::ignore;
  }

  void read_index() {
    const std::size_t entry_bytes = header_.sections * sizeof(Section);
    size_ = sizeof header_ + entry_bytes + header_.text_bytes;
    std::string head;
    // In steps, so that a short stream never gets the memory that its header asks for.
    for (std::size_t count = 1 << 20; head.size() < size_; count *= 16) {
      head = input_.head(std::min(count, size_));
      if (head.size() < std::min(count, size_)) refuse(input_.name(), "the snapshot is truncated");
    }
    std::string_view index = std::string_view(head).substr(sizeof header_);
    require(checksums_match(header_.index_checksum, checksum(index, sizeof header_)),
            "the checksum of its index is wrong");
    take(index, header_.sections, sections_);
    text_ = index;

    std::uint64_t ids = 0;
    for (const Section& section : sections_) {
      require(section.is_sound(header_.directed != 0, header_.weighted != 0) &&
                  section.writer < header_.writers,
              "its index holds impossible values");
      if (section.content == Content::ids) ids += section.rows;
    }
    require(ids == (header_.id_kind == IdKind::range ? 0 : header_.ids),
            "it has the wrong number of ids");
  }

  /// The rank that gets each section, and the section's place among that rank's.
  std::vector<std::pair<int, std::size_t>> assign() const {
    std::vector<std::pair<int, std::size_t>> homes(sections_.size());
    for (const Content content : {Content::ids, Content::out_rows, Content::in_rows}) {
      std::vector<std::size_t> order;
      for (std::size_t i = 0; i < sections_.size(); ++i) {
        if (sections_[i].content == content) order.push_back(i);
      }
      std::ranges::stable_sort(order, {}, [&](std::size_t i) {
        return std::pair(sections_[i].writer, sections_[i].place);
      });
      std::vector<std::size_t> counts(comm_.size());
      for (std::size_t at = 0; at < order.size(); ++at) {
        const bool same_ranks = header_.writers == static_cast<std::uint32_t>(comm_.size());
        const int rank =
            same_ranks ? sections_[order[at]].writer : at * comm_.size() / order.size();
        homes[order[at]] = {rank, counts[rank]++};
      }
    }
    return homes;
  }

  void plan() {
    const auto homes = assign();
    const bool needs_in_rows = options_.directed != false;
    std::uint64_t arcs = 0;
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const Section& section = sections_[i];
      const auto [rank, block] = homes[i];
      const auto add = [&, rank = rank, block = block](bool wanted, bool is_weights,
                                                       std::uint64_t bytes) {
        if (wanted && bytes > 0 && (needs_in_rows || section.content != Content::in_rows)) {
          extents_.push_back({size_, bytes, rank});
          parts_.push_back({&section, is_weights, block});
          if (rank == comm_.rank()) make_room(section.content, block + 1);
        }
        size_ += bytes;
      };
      add(true, false, section.main_bytes());
      add(weighted_, true, section.weight_bytes());
      if (section.content != Content::ids) arcs += section.items;
    }
    if (input_.is_plain()) input_.require_size(size_);
    require_graph_memory(comm_, input_.name(), header_.gaps != 0 ? header_.ids / 6 : header_.ids,
                         arcs / 2, weighted_);
  }

  std::vector<RowBlock>& rows_of(Content content) {
    return content == Content::out_rows ? rows_.out : rows_.in;
  }

  /// Before any is loaded, since threads fill the blocks at once.
  void make_room(Content content, std::size_t blocks) {
    const auto lengthen = [&](auto& list) { list.resize(std::max(list.size(), blocks)); };
    content == Content::ids ? lengthen(id_blocks_) : lengthen(rows_of(content));
  }

  void load(std::size_t index, std::string_view bytes) {
    const auto [section, is_weights, block] = parts_[index];
    std::uint64_t stored = 0;
    std::memcpy(&stored, bytes.data() + bytes.size() - 8, 8);
    bytes.remove_suffix(8);
    if (!checksums_match(stored, checksum(bytes, extents_[index].offset))) {
      refuse(input_.name(), "the snapshot is corrupt: the checksum of the part at byte {} is wrong",
             extents_[index].offset);
    }
    if (section->content == Content::ids) return load_ids(*section, bytes, id_blocks_[block]);
    RowBlock& rows = rows_of(section->content)[block];
    is_weights ? load_weights(*section, bytes, rows) : load_rows(*section, bytes, rows);
  }

  void load_rows(const Section& section, std::string_view bytes, RowBlock& rows) const {
    take(bytes, section.rows, section.wide_vertices != 0, rows.vertices);
    take(bytes, section.rows, rows.lengths);
    take(bytes, section.items, section.wide_neighbours != 0, rows.neighbours);
    require(std::accumulate(rows.lengths.begin(), rows.lengths.end(), std::uint64_t{0}) ==
                section.items,
            "the lengths of some rows do not add up");
    const IdSpan known{0, header_.ids - 1};
    require(all_within(rows.vertices, known) && all_within(rows.neighbours, known),
            "a vertex number is out of range");
  }

  void load_weights(const Section& section, std::string_view bytes, RowBlock& rows) const {
    take(bytes, section.items, rows.weights);
    if (options_.weights != Weights::non_negative) return;
    const auto bad = std::ranges::find_if_not(rows.weights, is_non_negative);
    if (bad != rows.weights.end()) {
      refuse(input_.name(), "the weight {} is {}", *bad,
             *bad < 0 ? "negative" : "not a finite number");
    }
  }

  void load_ids(const Section& section, std::string_view bytes, Strings& keys) const {
    std::vector<std::uint32_t> lengths;
    take(bytes, section.rows, lengths);
    for (const std::uint32_t length : lengths) keys.starts.push_back(keys.starts.back() + length);
    require(keys.starts.back() == section.items, "the lengths of some ids do not add up");
    take(bytes, section.items, keys.bytes);
  }

  Dictionary dictionary() {
    if (header_.id_kind == IdKind::range)
      return Dictionary::range(comm_, header_.first_id, header_.ids, header_.gaps != 0);
    Strings keys;
    bool valid = true;
    for (Strings& block : id_blocks_) {
      for (std::size_t i = 0; i < block.size(); ++i) {
        const std::string_view key = block[i];
        valid &= header_.id_kind == IdKind::names ? !key.empty() && is_text(key) : key.size() == 8;
        valid &= keys.size() == 0 || keys[keys.size() - 1] < key;
        keys.push_back(key);
      }
      block = {};
    }
    Strings edges;  // Each rank's first and last, which show the order across ranks.
    if (keys.size() > 0) edges.push_back(keys[0]);
    if (keys.size() > 1) edges.push_back(keys[keys.size() - 1]);
    edges = share_strings(comm_, edges);
    for (std::size_t i = 1; i < edges.size(); ++i) valid &= edges[i - 1] < edges[i];
    require(!comm_.any(!valid), "its ids are malformed or out of order");
    return sorted_dictionary(comm_, header_.id_kind, std::move(keys));
  }

  Reading reading() const {
    std::string_view rest = text_;
    const auto take_text = [&] {
      const std::string_view text = rest.substr(0, rest.find('\0'));
      rest.remove_prefix(std::min(rest.size(), text.size() + 1));
      const bool printable =
          is_text(text) && std::ranges::none_of(text, [](unsigned char c) { return c < ' '; });
      return printable ? std::string(text) : shown(text);
    };
    const std::string source = take_text();
    const std::string format = take_text();
    return {.name = input_.name(),
            .format = fmt::format("Brink snapshot of {} ({})", source, format),
            .directed = header_.directed != 0,
            .direction_reason = take_text() + " (as the snapshot records)",
            .weighted = weighted_,
            .edges = header_.input_edges,
            .has_weights = header_.weighted != 0};
  }

  Input& input_;
  const Comm& comm_;
  const ReadOptions& options_;
  Header header_{};
  bool weighted_ = false;
  std::uint64_t size_ = 0;  // Of the parts that have been planned.
  std::string text_;
  std::vector<Section> sections_;
  std::vector<Extent> extents_;
  std::vector<Part> parts_;  // One an extent.
  std::vector<Strings> id_blocks_;
  PreparedRows rows_;
};

}  // namespace

GraphInput read_snapshot(Input& input, const ReadOptions& options) {
  return SnapshotReader(input, options).read();
}

}  // namespace brink::io
