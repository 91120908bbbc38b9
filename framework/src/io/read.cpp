#include "brink/io/read.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "brink/profile/region.hpp"
#include "io/binary/binary.hpp"
#include "io/bytes/shards.hpp"
#include "io/inapplicable_options.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/text/detect/detect.hpp"
#include "io/text/text_reader.hpp"

namespace brink {
namespace io {
namespace {

/// The name of the input's format if that is binary, and else empty.
std::string binary_format(Input& input, const std::string& asked) {
  if (!asked.empty()) return is_one_of(asked, {"brink", "sg", "wsg"}) ? asked : "";
  if (input.head(snapshot_magic.size()) == snapshot_magic) return "brink";
  const std::string suffix = suffix_of(input.content_name());
  return is_one_of(suffix, {".brink", ".sg", ".wsg"}) ? suffix.substr(1) : "";
}

GraphInput read_files(const Comm& comm, const std::vector<std::string>& paths,
                      const ReadOptions& options) {
  Progress progress(options.show_progress && comm.is_root());
  TextReader text(comm, options);
  const std::vector<std::string> files = checked_input_files(comm, paths);
  std::string name = files[0] == paths[0] ? "" : paths[0];
  for (const std::string& file : files) {
    Input input(comm, file, progress);
    if (name.empty()) name = input.name();
    const std::string binary = binary_format(input, options.format);
    if (binary.empty()) {
      text.read_edges(input);
      continue;
    }
    if (files.size() > 1) refuse(input.name(), "a .{} file is a whole graph, not a shard", binary);
    refuse_chosen_columns(input.name(), options);
    refuse_vertex_list(input.name(), options);
    return binary == "brink" ? read_snapshot(input, options)
                             : read_gap(input, options, binary == "wsg");
  }
  if (!options.vertices.empty()) {
    Input input(comm, options.vertices, progress);
    text.read_vertices(input);
  }
  if (paths.size() > 1) name += fmt::format(" and {} more", paths.size() - 1);
  return text.finish(name);
}

}  // namespace
}  // namespace io

std::vector<std::string> input_formats() {
  return {"edgelist", "csv", "tsv",  "mtx", "metis", "dimacs", "pace",
          "adjlist",  "sif", "tntp", "sg",  "wsg",   "brink"};
}

GraphInput read_graph(const Comm& comm, const std::vector<std::string>& paths,
                      const ReadOptions& options) {
  const Region region("read");
  if (paths.empty()) throw InputError("no graph file was given");
  const std::vector<std::string> formats = input_formats();
  if (!options.format.empty() && std::ranges::count(formats, options.format) == 0) {
    throw InputError(fmt::format("{} is no input format: choose from {}", io::shown(options.format),
                                 fmt::join(formats, ", ")));
  }
  GraphInput graph = io::read_files(comm, paths, options);
  if (options.directed) {
    graph.reading.directed = *options.directed;
    graph.reading.direction_reason =
        *options.directed ? "--directed was given" : "--undirected was given";
  }
  if (options.reverse) reverse_arcs(graph, options.threads);
  return graph;
}

IdList read_id_list(const Comm& comm, const std::string& path) {
  constexpr std::size_t longest = std::size_t{1} << 30;
  io::Progress silent(false);
  io::Input input(comm, path, silent);
  const io::TextFormat format = io::detect_id_list({io::read_head(input), input.name(), ""}, false);
  std::string text;
  for (std::size_t count = 1 << 12; (text = input.head(count)).size() == count; count *= 4) {
    if (count == longest) io::refuse(input.name(), "a list of ids must be smaller than 1 GiB");
  }
  IdList list;
  io::Fields fields;
  for (io::Lines lines(text); lines.next_row(format.dialect);) {
    if (lines.start().offset < format.body.offset) continue;
    try {
      std::string id =
          io::listed_id(std::get<io::IdColumn>(format.rows), io::without_mark(lines.record().text),
                        format.dialect.separator, fields);
      if (id.empty()) continue;
      list.ids.push_back(std::move(id));
      list.lines.push_back(lines.number());
    } catch (const io::BadLine& fault) {
      fault.refuse_at(input.name(), lines.number());
    }
  }
  if (list.ids.empty()) io::refuse(input.name(), "it holds no id");
  return list;
}

}  // namespace brink
