#include "brink/io/write_graph.hpp"

#include <fmt/ranges.h>

#include <bit>
#include <optional>

#include "brink/comm/detail/even_split.hpp"
#include "brink/profile/region.hpp"
#include "io/binary/binary.hpp"
#include "io/edges.hpp"
#include "io/refuse.hpp"
#include "io/string_utils.hpp"
#include "io/write/edge_rows.hpp"
#include "io/write/paths.hpp"

namespace brink {
namespace {

struct FormatName {
  GraphFormat format;
  std::string_view name;
  std::string_view suffixes;  // Each followed by a space.
};

constexpr FormatName format_names[] = {
    {GraphFormat::edge_list, "edgelist", ".el .wel .txt .edges .edgelist .e "},
    {GraphFormat::csv, "csv", ".csv "},
    {GraphFormat::tsv, "tsv", ".tsv "},
    {GraphFormat::matrix_market, "mtx", ".mtx "},
    {GraphFormat::metis, "metis", ".graph .metis "},
    {GraphFormat::dimacs, "dimacs", ".gr .dimacs "},
    {GraphFormat::pace, "pace", ""},
    {GraphFormat::snapshot, "brink", ".brink "}};

/// For the formats that are a list of edges between the user's ids.
std::optional<io::Style> row_style_of(GraphFormat format) {
  if (format == GraphFormat::edge_list) return io::Style::spaced;
  if (format == GraphFormat::csv) return io::Style::csv;
  if (format == GraphFormat::tsv) return io::Style::tsv;
  return std::nullopt;
}

}  // namespace

bool io::all_are_named(const Comm& comm, const GraphInput& graph) {
  if (graph.ids.size() > 2 * count_edges(comm, graph.edges)) return false;
  std::vector<std::uint64_t> bits((graph.ids.size() + 63) / 64);
  for (const EdgeBlock& block : graph.edges) {
    for (std::size_t i = 0; i < block.ends.size(); ++i)
      bits[block.ends[i] / 64] |= 1ULL << block.ends[i] % 64;
  }
  const detail::EvenSplit split(bits.size(), comm.size());
  const auto parts = detail::all_to_all<std::uint64_t>(
      comm, [&](int rank) { return std::span(bits).subspan(split.begin(rank), split.size(rank)); });
  std::uint64_t named = 0;
  for (std::size_t word = 0; word < split.size(comm.rank()); ++word) {
    std::uint64_t anywhere = 0;
    for (int rank = 0; rank < comm.size(); ++rank) anywhere |= parts.of(rank)[word];
    named += std::popcount(anywhere);
  }
  return comm.sum(named) == graph.ids.size();
}

std::vector<std::string> output_formats() {
  std::vector<std::string> names;
  for (const FormatName& known : format_names) names.emplace_back(known.name);
  return names;
}

GraphFormat output_format(const std::string& path, const std::string& name) {
  io::refuse_misleading_name(
      path, {".csv", ".tsv", ".tab", ".mtx", ".graph", ".metis", ".gr", ".dimacs", ".brink"},
      "end the name in .el, .csv, .tsv, .mtx, .graph, .gr or .brink");
  const std::string suffix = io::suffix_of(path);
  for (const FormatName& known : format_names) {
    const bool has_suffix =
        !suffix.empty() && known.suffixes.find(suffix + " ") != std::string_view::npos;
    if (name.empty() ? has_suffix : name == known.name) return known.format;
  }
  io::refuse(
      path, "{}: give --output-format with one of {}",
      name.empty() ? "the suffix names no graph format" : io::shown(name) + " is no graph format",
      fmt::join(output_formats(), ", "));
}

std::string id_table_path(const std::string& path, GraphFormat format) {
  const bool keeps_ids = format == GraphFormat::snapshot || row_style_of(format);
  return keeps_ids ? "" : path + ".ids.csv";
}

WrittenGraph write_graph(const Comm& comm, GraphInput input, GraphFormat format, OutputFile file,
                         IdSpelling spelling) {
  const Region region("write");
  WrittenGraph written;
  if (format == GraphFormat::snapshot) {
    io::write_snapshot(comm, input, file);
  } else {
    io::unprepare(input, !input.reading.directed);
    const std::optional<io::Style> style = row_style_of(format);
    if (!style) return io::write_numbered(comm, input, format, spelling, file);
    written.guarded_ids = io::write_edge_list(comm, input, *style, spelling, file);
  }
  file.commit();
  return written;
}

}  // namespace brink
