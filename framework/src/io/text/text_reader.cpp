#include "io/text/text_reader.hpp"

#include <algorithm>

#include "brink/profile/region.hpp"
#include "io/edges.hpp"
#include "io/ids/share.hpp"
#include "io/refuse.hpp"
#include "io/text/body.hpp"
#include "io/text/sample.hpp"
#include "io/words.hpp"

namespace brink::io {
namespace {

/// Whether the line could be a comment or an empty row in some format.
bool may_say_nothing(std::string_view line) {
  return line.find_first_not_of(",;\t") == line.npos || line[0] == '#' || line[0] == '%' ||
         line == "c" || line.starts_with("c ");
}

/// Enough whole lines to get past the comments and fill a sample.
std::string read_head(Input& input) {
  for (std::size_t count = 1 << 16;; count *= 16) {
    std::string head = input.head(count);
    if (head.size() < count) return head;
    refuse_non_text({head, input.name(), ""});
    if (head.ends_with('\r')) head.pop_back();
    head.resize(head.find_last_of("\r\n") + 1);

    std::size_t rows = 0;
    for (Lines lines(head); rows < sample_rows && lines.next();)
      rows += may_say_nothing(lines.text()) ? 0 : 1;
    if (rows == sample_rows || count == longest_head) return head;
  }
}

/// Parses one round's shares, and refuses the earliest bad line. Returns the lines of all ranks.
std::uint64_t parse_round(Input& input, Parser& parser, const Share& share,
                          std::uint64_t lines_before) {
  const Region region("parse");
  const Comm& comm = input.comm();
  std::optional<BadLine> fault;
  parser.lines = 0;
  comm.agree([&] {
    try {
      share([&](std::string_view text) { parser.parse(text); });
    } catch (const BadLine& bad) {
      fault = bad;
    }
  });
  if (comm.any(fault.has_value())) {
    const std::uint64_t line = lines_before + comm.sum_before(parser.lines) + parser.lines + 1;
    comm.agree([&] {
      // Damage to compressed data shows as a bad line long before its checksum comes.
      if (comm.is_root() && !input.is_plain()) input.stream().look_for_damage();
      if (fault) fault->refuse_at(input.name(), line);
    });
  }
  return comm.sum(parser.lines);
}

/// A file too short for what it declares is truncated, whatever memory that would take.
void require_declared_memory(const Input& input, const Layout& layout, bool weighted) {
  std::uint64_t vertices = layout.vertices.value_or(0);
  std::uint64_t entries = layout.entries.value_or(0);
  if (input.is_plain()) {
    if (entries > input.size() / 3) entries = 0;
    if (layout.family == Family::metis && vertices > input.size()) vertices = 0;
  }
  require_graph_memory(input.comm(), input.name(), vertices, entries, weighted);
}

}  // namespace

void TextReader::read(Input& input) {
  Layout layout;
  {
    const Region region("survey");
    const std::string head = read_head(input);
    layout = survey({head, input.name(), suffix_of(input.content_name())}, options_,
                    layout_ ? &*layout_ : nullptr);
  }
  join(input, layout);
  require_declared_memory(input, layout, sink_.weighted);
  const std::uint64_t before = sink_.size();
  layout.family == Family::metis ? read_metis(input, layout) : read_rows(input, layout);
  const Count& count =
      counts_.emplace_back(Count{input.name(), layout.entries, comm_.sum(sink_.size() - before)});
  if (layout.is_empty && count.found > 0) refuse_long_comments(input.name());
  if (layout.vertices && count.declared != count.found) {
    refuse(input.name(), "{} {} declared, {} found", count.declared.value_or(0),
           layout.family == Family::matrix_market ? "entries" : "edges", count.found);
  }
}

void TextReader::join(const Input& input, const Layout& layout) {
  note_.merge(layout.note);
  if (layout.is_empty) return;
  const bool weighted = layout.weight && options_.weights != Weights::ignore;
  if (!layout_) {
    layout_ = layout;
    sink_.weighted = weighted;
  }
  const char* difference = nullptr;
  if (weighted != sink_.weighted) difference = "whether it has weights";
  if (layout.directed && layout_->directed && layout.directed != layout_->directed)
    difference = "direction";
  if (layout.vertices != layout_->vertices) difference = "its number of vertices";
  if (layout.family != layout_->family || layout.mirrored != layout_->mirrored ||
      layout.skew != layout_->skew || layout.bipartite != layout_->bipartite) {
    difference = "format";
  }
  if (difference) refuse(input.name(), "it differs from the files before it in {}", difference);
  if (layout.directed && !layout_->directed) {
    layout_->directed = layout.directed;
    layout_->direction_reason = layout.direction_reason;
  }
}

void TextReader::read_rows(Input& input, const Layout& layout) {
  RowParser parser(layout, options_, sink_);
  std::uint64_t lines = layout.body_line;
  for_each_round(input, layout, options_.buffer_bytes, [&](const Share& share) {
    const std::uint64_t parsed = parse_round(input, parser, share, lines);
    note_first_name(input, parser, lines);
    lines += parsed;
  });
  if (layout.family == Family::edge_list) {
    for (const Note& note : comm_.gather_all(parser.note)) note_.merge(note);
  }
  if (comm_.any(parser.skipped_header))
    repeated_header_ = {layout.header[layout.source], layout.header[layout.target]};
  saw_weight_ |= comm_.any(parser.saw_weight) || (layout.weight && !layout.attributes);
}

void TextReader::note_first_name(const Input& input, const RowParser& parser,
                                 std::uint64_t lines_before) {
  if (!id_origin_.first_name.empty()) return;
  const auto finder =
      static_cast<int>(comm_.min<std::uint64_t>(parser.first_name ? comm_.rank() : comm_.size()));
  if (finder == comm_.size()) return;
  auto [name, line] = parser.first_name.value_or(RowParser::Name{});
  line += lines_before + comm_.sum_before(parser.lines) + 1;
  comm_.broadcast(name, finder);
  comm_.broadcast(line, finder);
  id_origin_.first_name = name;
  id_origin_.first_name_place = fmt::format("{}: line {}", input.name(), line);
}

void TextReader::read_metis(Input& input, const Layout& layout) {
  MetisParser parser(layout, options_, sink_);
  std::uint64_t lines = layout.body_line;
  std::uint64_t vertices = 0;
  for_each_round(input, layout, options_.buffer_bytes, [&](const Share& share) {
    std::uint64_t mine = 0;
    comm_.agree(
        [&] { share([&](std::string_view text) { mine += MetisParser::count_vertices(text); }); });
    parser.next_vertex = vertices + comm_.sum_before(mine);
    vertices += comm_.sum(mine);
    lines += parse_round(input, parser, share, lines);
  });
  if (vertices < layout.vertices) {
    refuse(input.name(), "{} vertices declared, {} found", layout.vertices.value_or(0), vertices);
  }
  if (comm_.sum(parser.imbalance) != 0) {
    refuse(input.name(), "METIS lists each edge at both its ends{}, but this file does not",
           sink_.weighted ? " with one weight" : "");
  }
  saw_weight_ = true;
}

/// A count in a comment may be that of its own file or of all the shards.
void TextReader::check_counts() const {
  std::uint64_t total = 0;
  for (const Count& count : counts_) total += count.found;
  for (const auto& [file, declared, found] : counts_) {
    if (!declared || declared == found || declared == total) continue;
    // Some SNAP files count an edge once and list it both ways, but a loop only once.
    if (found <= 2 * *declared && found >= 2 * *declared - *declared / 4 && *declared > 0) continue;
    refuse(file, "{} edges declared in the comments at the top, {} found", *declared, found);
  }
}

Dictionary TextReader::number_vertices(const std::string& name) {
  if (layout_ && layout_->vertices) return Dictionary::range(comm_, 1, *layout_->vertices, false);
  if (note_.has_range && !comm_.any(sink_.has_names())) {
    // Edges that were added since the note was written may lie outside its range.
    const auto [least, greatest] = span_of(comm_, sink_.blocks());
    if (least >= note_.first && greatest <= note_.last) {
      require_graph_memory(comm_, name, note_.last - note_.first, 0, false);
      subtract_from_ends(sink_.blocks(), note_.first);
      return Dictionary::range(comm_, note_.first, note_.last - note_.first + 1, false);
    }
  }
  id_origin_.input = name;
  return sink_.number_ids(comm_, id_origin_);
}

GraphInput TextReader::finish(const std::string& name) {
  check_counts();
  GraphInput graph;
  graph.ids = number_vertices(name);
  if (graph.ids.size() == 0)
    refuse(name, "it holds no graph: there is no edge and no vertex in it");
  if (!repeated_header_.empty() &&
      std::ranges::count(graph.ids.numbers(repeated_header_), no_vertex_number) < 2) {
    refuse(name, "a row from {} to {} may be an edge or the header again: rename those columns",
           shown(repeated_header_[0]), shown(repeated_header_[1]));
  }
  graph.edges = sink_.take_blocks();

  const Layout layout = layout_.value_or(Layout{});
  Reading& reading = graph.reading;
  reading.name = name;
  reading.format = layout_ ? layout.description : "edge list";
  reading.directed = !note_.undirected && layout.directed.value_or(true);
  reading.direction_reason = note_.undirected  ? "a note in the file says undirected"
                             : layout.directed ? layout.direction_reason
                                               : "an edge list is, unless it says otherwise";
  reading.weighted = sink_.weighted && saw_weight_;
  reading.has_weights =
      reading.weighted || (layout.weight && (!layout.attributes || layout.weight_key_seen));
  if (!reading.weighted) {
    for (EdgeBlock& block : graph.edges) block.weights = std::vector<double>();
  }
  if (layout.mirrored && options_.directed == true)
    add_reverse_arcs(graph.edges, layout.skew ? -1 : 1);
  reading.edges = count_edges(comm_, graph.edges);
  return graph;
}

}  // namespace brink::io
