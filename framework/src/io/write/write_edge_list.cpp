#include "io/ids/share.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/file_metadata.hpp"
#include "io/write/edge_rows.hpp"

namespace brink::io {
namespace {

template <class Test>
bool any_name(const Dictionary::Share& ids, Test test) {
  bool found = false;
  for (std::size_t i = 0; ids.kind == IdKind::names && i < ids.keys.size(); ++i)
    found |= test(ids.keys[i]);
  return ids.comm.any(found);
}

/// What a reader could not tell from the rows alone.
FileMetadata note_for(const Comm& comm, const GraphInput& graph, Style style,
                      const Guards& guards) {
  const Dictionary::Share& ids = graph.ids.share();
  FileMetadata note;
  note.undirected = !graph.reading.directed;
  if (ids.kind == IdKind::range && !ids.gaps && ids.count > 0 && !all_are_named(comm, graph)) {
    note.merge({.has_range = true, .first = ids.first, .last = ids.first + ids.count - 1});
  }
  if (style == Style::spaced) {
    note.exact = ids.kind == IdKind::names;
  } else {
    note.guarded = guards.enabled() && any_name(ids, needs_guard);
    note.exact =
        any_name(ids, [](std::string_view name) { return is_one_of(name, {"source", "target"}); });
  }
  return note;
}

}  // namespace

std::uint64_t write_edge_list(const Comm& comm, const GraphInput& graph, Style style,
                              IdSpelling spelling, OutputFile& file) {
  const bool spaced = style == Style::spaced;
  const auto has_break = [](std::string_view name) { return std::ranges::any_of(name, is_break); };
  if (spaced && any_name(graph.ids.share(), has_break)) {
    refuse(file.path(), "an edge list cannot hold a name with a line break: write CSV");
  }
  const char separator = static_cast<char>(style);
  const bool weighted = graph.reading.weighted;
  Guards guards(style, spelling);
  const FileMetadata note = note_for(comm, graph, style, guards);
  const std::string comment = note.text().empty() ? "" : "# " + note.text() + "\n";

  // The note goes where it troubles no other program: CSV has no comments, so in a column of its
  // own; and GAP stops at the first comment, so below the numbers.
  const bool note_column = !spaced && !comment.empty();
  if (!spaced) {
    std::string header = fmt::format("source{}target", separator);
    if (weighted) header += fmt::format("{}weight", separator);
    if (note_column) header += separator + note.text();
    append_once(comm, file, header + "\n");
  } else if (note.exact) {
    append_once(comm, file, comment);
  }
  write_edges(comm, graph.edges, file, [&](Text& text, const std::vector<Edge>& edges) {
    std::vector<VertexNumber> ends(2 * edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
      ends[2 * i] = edges[i].source;
      ends[2 * i + 1] = edges[i].target;
    }
    const IdCells cells(graph.ids, std::move(ends), guards);
    for (std::size_t i = 0; i < edges.size(); ++i) {
      cells.put(text, 2 * i, style);
      text.put(separator);
      cells.put(text, 2 * i + 1, style);
      if (weighted) {
        text.put(separator);
        text.put_real(edges[i].weight);
      }
      if (note_column) text.put(separator);
      text.put('\n');
    }
  });
  if (spaced && !note.exact) append_once(comm, file, comment);
  return guards.count(comm);
}

}  // namespace brink::io
