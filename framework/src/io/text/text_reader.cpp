#include "io/text/text_reader.hpp"

#include <algorithm>

#include "brink/profile/region.hpp"
#include "io/edges.hpp"
#include "io/ids/number_ids.hpp"
#include "io/inapplicable_options.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/column_names.hpp"
#include "io/text/detect/detect.hpp"

namespace brink::io {
namespace {

constexpr int most_threads = 1024;

/// Whether the line could be a comment or an empty row in some format.
bool may_say_nothing(std::string_view line) {
  return line.find_first_not_of(",;\t") == line.npos || line[0] == '#' || line[0] == '%' ||
         line == "c" || line.starts_with("c ") || line.starts_with("n ");
}

/// A file too short for what it declares is truncated, whatever memory that would take.
void require_declared_memory(const Input& input, const TextFormat& format, bool weighted) {
  std::uint64_t vertices = format.vertices.value_or(0);
  std::uint64_t entries = format.entries.value_or(0);
  if (input.is_plain()) {
    if (entries > input.size() / 2) entries = 0;
    if (!std::holds_alternative<CoordinateList>(format.rows) && vertices > input.size())
      vertices = 0;
  }
  require_graph_memory(input.comm(), input.name(), vertices, entries, weighted);
}

bool is_skew(const TextFormat& format) {
  const auto* list = std::get_if<CoordinateList>(&format.rows);
  return list && list->skew;
}

/// What keeps two files from being shards of one graph, apart from their weights.
const char* difference_between(const TextFormat& first, const TextFormat& next) {
  const auto is_bipartite = [](const TextFormat& format) {
    const auto* table = std::get_if<EdgeTable>(&format.rows);
    return table && table->bipartite;
  };
  if (first.rows.index() != next.rows.index() || first.mirrored != next.mirrored ||
      is_skew(first) != is_skew(next) || is_bipartite(first) != is_bipartite(next)) {
    return "format";
  }
  if (first.vertices != next.vertices) return "its number of vertices";
  if (first.direction && next.direction && first.direction->directed != next.direction->directed) {
    return "direction";
  }
  return nullptr;
}

/// Two headers may differ only if each names the ends of an edge.
bool have_other_headers(const TextFormat& first, const TextFormat& next) {
  const auto* a = std::get_if<EdgeTable>(&first.rows);
  const auto* b = std::get_if<EdgeTable>(&next.rows);
  if (!a || !b || a->header.empty() || b->header.empty() || a->header == b->header) return false;
  return !named_ends(a->header) || !named_ends(b->header);
}

}  // namespace

std::string read_head(Input& input) {
  for (std::size_t count = 1 << 16;; count *= 16) {
    std::string head = input.head(count);
    if (head.size() < count) return head;
    refuse_non_text({head, input.name(), ""});
    if (head.ends_with('\r')) head.pop_back();
    head.resize(head.find_last_of("\r\n") + 1);

    std::size_t rows = 0;
    for (Lines lines(head); rows < sample_rows && lines.next();) {
      rows += may_say_nothing(lines.text()) ? 0 : 1;
    }
    if (rows == sample_rows || count == longest_head) return head;
  }
}

TextReader::TextReader(const Comm& comm, const ReadOptions& options)
    : comm_(comm),
      options_(options),
      outputs_(comm.min<std::uint64_t>(std::clamp(options.threads, 1, most_threads))) {}

void TextReader::read_edges(Input& input) {
  const std::string text = read_head(input);
  const Head head{text, input.name(), suffix_of(input.content_name())};
  TextFormat format;
  {
    const Region region("detect format");
    format = detect_format(head, options_, first_ ? &*first_ : nullptr);
  }
  join(input, format);
  require_declared_memory(input, format, stores_weights());
  const ParsedBody body = parse_body(input, format, options_, outputs_, id_origin_);
  check_body(input, format, body);
  if (format.needs_totals && !unsettled_) unsettled_ = {text, head.name, head.suffix, body.edges};
  if (!format.vertices) metadata_.merge(body.findings.metadata);
  has_weights_ |= format.has_weights || body.findings.saw_weight_key;
  all_are_streams_ &= !input.is_plain() && !std::holds_alternative<CsrArrays>(format.rows);
}

void TextReader::join(const Input& input, const TextFormat& format) {
  metadata_.merge(format.metadata);
  if (format.is_empty) return;
  const auto* table = std::get_if<EdgeTable>(&format.rows);
  const bool weighted =
      (format.has_weights || (table && table->weight_key)) && options_.weights != Weights::ignore;
  if (!first_) {
    first_ = format;
    for (ParserOutput& output : outputs_) output.edges.weighted = weighted;
  }
  const char* difference = difference_between(*first_, format);
  if (!difference && weighted != stores_weights()) difference = "whether it has weights";
  if (difference) refuse(input.name(), "it differs from the files before it in {}", difference);
  if (options_.source_column.empty() && have_other_headers(*first_, format)) {
    refuse(input.name(),
           "its header differs from that of the files before it: give a table of vertices with "
           "--vertices, and shards one header");
  }
  if (!first_->direction) first_->direction = format.direction;
}

/// What shows only once the whole file has been read.
void TextReader::check_body(const Input& input, const TextFormat& format, const ParsedBody& body) {
  const std::string& name = input.name();
  if (std::holds_alternative<CsrArrays>(format.rows))
    return assemble_csr(comm_, name, format, outputs_);
  if (format.is_empty && body.edges > 0) refuse_long_comments(name);
  if (std::holds_alternative<MetisRows>(format.rows) && body.items < format.vertices) {
    refuse(name, "{} vertices declared, {} found", format.vertices.value_or(0), body.items);
  }
  if (body.findings.imbalance != 0) {
    refuse(name, "METIS lists each edge at both its ends{}, but this file does not",
           stores_weights() ? " with one weight" : "");
  }
  if (format.entries && format.vertices && *format.entries != body.edges) {
    refuse(name, "{} {} declared, {} found", *format.entries,
           format.description.starts_with("Matrix") ? "entries" : "edges", body.edges);
  }
  if (format.entries && !format.vertices) {
    counts_.push_back(
        {name, *format.entries, body.edges, format.direction && format.direction->directed});
  }
  if (const auto* table = std::get_if<EdgeTable>(&format.rows);
      table && body.findings.repeated_header) {
    repeated_header_ = {table->header[table->source], table->header[table->target]};
  }
}

template <class Test>
bool TextReader::any_edge_name(Test test) {
  bool found = false;
  for (ParserOutput& output : outputs_) {
    const Strings& names = output.edges.names();
    for (std::size_t i = 0; i < names.size() && !found; ++i) found = test(names[i]);
  }
  return comm_.any(found);
}

void TextReader::read_vertices(Input& input) {
  const std::string head = read_head(input);
  const auto has_blank = [](std::string_view name) { return std::ranges::any_of(name, is_blank); };
  TextFormat format = detect_id_list({head, input.name(), ""}, !any_edge_name(has_blank));
  auto& ids = std::get<IdColumn>(format.rows);
  // An apostrophe is Brink's guard if the table is Brink's, or if the edges have no such id.
  ids.guarded = !ids.json_key && (ids.heading == "vertex" || !any_edge_name(has_guard));
  vertex_list_ = "; vertices from " + input.name();

  if (ids.possible_heading) {
    const std::string& first = *ids.possible_heading;
    const auto is_first = [&](std::string_view name) {
      return name == first || (has_guard(first) && name == std::string_view(first).substr(1));
    };
    if (!any_edge_name(is_first)) {
      if (format.dialect.separator != whole_line || !any_edge_name([](auto) { return true; })) {
        refuse(input.name(),
               "line {}: {} may be a header or a vertex without an edge: call the first column "
               "\"vertex\" in a header row",
               format.body.lines + 1, shown(first));
      }
      vertex_list_ += fmt::format(" ({} is taken as a vertex)", shown(first));
    }
  }
  parse_body(input, format, options_, outputs_, id_origin_);
}

void TextReader::number_vertices(const std::string& name, GraphInput& graph) {
  id_origin_.input = name;
  ParsedIds parsed{{}, {}, {}, id_origin_, options_.literal_ids};
  for (ParserOutput& output : outputs_) {
    parsed.edges.push_back(&output.edges);
    if (output.vertices.size() > 0) parsed.vertices.push_back(&output.vertices);
  }
  if (first_ && first_->vertices) {
    const std::uint64_t first_id = std::holds_alternative<CsrArrays>(first_->rows) ? 0 : 1;
    graph.ids = Dictionary::range(comm_, first_id, *first_->vertices, false);
    graph.edges = take_all_blocks(parsed.edges, threads());
    return;
  }
  if (metadata_.has_range) parsed.range = {metadata_.first, metadata_.last};
  number_ids(comm_, parsed, threads(), graph);
}

Reading TextReader::reading(const std::string& name) const {
  const TextFormat format = first_.value_or(TextFormat{});
  const Direction direction =
      metadata_.undirected
          ? Direction{false, "a note in the file says undirected"}
          : format.direction.value_or(Direction{true, "an edge list is, unless it says otherwise"});
  return {.name = name,
          .format = (first_ ? format.description : "edge list") + vertex_list_,
          .directed = direction.directed,
          .direction_reason = direction.reason,
          .weighted = stores_weights() && has_weights_,
          .has_weights = has_weights_};
}

/// Refuses a reading that the totals speak against.
void TextReader::detect_again(const Unsettled& file) {
  const auto range_of = [&](std::size_t end) {
    IdSpan span;
    for (const ParserOutput& output : outputs_) span.include(output.edges.spans()[end]);
    span = span.on_all_ranks(comm_);
    return ValueRange{static_cast<double>(span.least), static_cast<double>(span.greatest)};
  };
  BodyTotals totals{file.rows, std::nullopt};
  if (!any_edge_name([](auto) { return true; })) totals.ends = {range_of(0), range_of(1)};
  detect_format({file.head, file.name, file.suffix, &totals}, options_, nullptr);
}

GraphInput TextReader::finish(const std::string& name) {
  if (unsettled_) detect_again(*unsettled_);
  GraphInput graph;
  graph.reading = reading(name);
  number_vertices(name, graph);
  check_declared_counts(comm_, counts_, graph.edges);
  if (graph.ids.size() == 0)
    refuse(name, "it holds no graph: there is no edge and no vertex in it");
  if (!first_) refuse_chosen_columns(name, options_);
  if (!options_.weight_column.empty() && !has_weights_) {
    refuse(name, "no edge has an attribute named {}", shown(options_.weight_column));
  }
  if (!repeated_header_.empty() &&
      std::ranges::count(graph.ids.numbers(repeated_header_), no_vertex_number) < 2) {
    refuse(name, "a row from {} to {} may be an edge or the header again: rename those columns",
           shown(repeated_header_[0]), shown(repeated_header_[1]));
  }
  if (!graph.reading.weighted) {
    for (EdgeBlock& block : graph.edges) block.weights = std::vector<double>();
  }
  // The only thread of rank 0 has decompressed, and parsed nothing.
  if (all_are_streams_ && threads() == 1) move_share_to_root(comm_, graph.edges);
  if (first_ && first_->mirrored && options_.directed == true) {
    add_reverse_arcs(graph.edges, is_skew(*first_) ? -1 : 1);
  }
  graph.reading.edges = count_edges(comm_, graph.edges);
  return graph;
}

}  // namespace brink::io
