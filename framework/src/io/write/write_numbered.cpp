// Matrix Market, METIS, DIMACS and PACE, whose vertices are 1, 2, 3 and so on.

#include <unistd.h>

#include <cmath>
#include <numeric>
#include <optional>
#include <tuple>

#include "brink/comm/detail/even_split.hpp"
#include "brink/io/table_writer.hpp"
#include "io/edges.hpp"
#include "io/ids/share.hpp"
#include "io/refuse.hpp"
#include "io/text/file_metadata.hpp"
#include "io/write/edge_rows.hpp"

namespace brink::io {
namespace {

void refuse_misfit(const Comm& comm, const GraphInput& graph, GraphFormat format,
                   const std::string& path) {
  const auto require = [&](bool holds, const char* lack) {
    if (!holds) refuse(path, "{}; Matrix Market can hold this graph", lack);
  };
  const auto none = [&](auto test) { return !any_edge(comm, graph.edges, test); };
  const auto is_fraction = [](const Edge& edge) {
    return !(std::abs(edge.weight) < 0x1p53 && edge.weight == std::floor(edge.weight));
  };
  if (format == GraphFormat::dimacs) require(none(is_fraction), "DIMACS holds only whole weights");
  if (format == GraphFormat::pace) {
    require(!graph.reading.directed, "PACE holds no directed graph (see --undirected)");
    require(!graph.reading.weighted, "PACE holds no weights (give --no-weights)");
  }
  if (format == GraphFormat::metis) {
    require(!graph.reading.directed, "METIS holds no directed graph (see --undirected)");
    require(none([](const Edge& edge) { return edge.source == edge.target; }),
            "METIS holds no loops");
    require(none([&](const Edge& edge) { return is_fraction(edge) || edge.weight < 1; }),
            "METIS holds only whole weights above zero");
  }
}

/// Closes the gaps between the numbers. Returns the old numbers of this rank's new ones.
std::vector<VertexNumber> close_gaps(const Comm& comm, GraphInput& graph, bool has_gaps) {
  std::vector<VertexNumber> old;
  if (has_gaps) {
    const Dictionary named = number_integers(comm, graph.edges);
    const Strings& keys = named.share().keys;
    for (std::size_t i = 0; i < keys.size(); ++i)
      old.push_back(IntegerKey::unsigned_value(keys[i]));
  } else {
    const detail::EvenSplit split(graph.ids.size(), comm.size());
    old.resize(split.size(comm.rank()));
    std::iota(old.begin(), old.end(), split.begin(comm.rank()));
  }
  return old;
}

void write_entries(const Comm& comm, const GraphInput& graph, GraphFormat format,
                   OutputFile& file) {
  const bool is_dimacs = format == GraphFormat::dimacs;
  const bool lower_triangle = format == GraphFormat::matrix_market && !graph.reading.directed;
  write_edges(comm, graph.edges, file, [&](Text& text, const std::vector<Edge>& edges) {
    for (auto [source, target, weight] : edges) {
      if (lower_triangle && source < target) std::swap(source, target);
      if (is_dimacs) text.put("a ");
      text.put_integer(source + 1);
      text.put(' ');
      text.put_integer(target + 1);
      if (is_dimacs || graph.reading.weighted) {
        text.put(' ');
        text.put_real(weight);
      }
      text.put('\n');
    }
  });
}

/// The arcs of this rank's vertices in order, without repeats. An arc to no vertex ends each row.
std::vector<Edge> sort_into_rows(const Comm& comm, std::vector<EdgeBlock>& blocks,
                                 const detail::EvenSplit& split) {
  std::vector<Edge> arcs;
  for (VertexNumber vertex = split.begin(comm.rank()); vertex < split.end(comm.rank()); ++vertex) {
    arcs.push_back({vertex, no_vertex_number, 0});
  }
  while (comm.any(!blocks.empty())) {
    EdgeBlock block;
    if (!blocks.empty()) {
      block = std::move(blocks.back());
      blocks.pop_back();
    }
    const auto home = [&](std::size_t i) { return split.home(block.ends[i]); };
    const auto arc = [&](std::size_t i) {
      return Edge{block.ends[i], block.ends[i ^ 1], edge_at(block, i / 2).weight};
    };
    const auto received =
        detail::all_to_all(comm, detail::bucket_by_rank(comm.size(), block.ends.size(), home, arc));
    arcs.insert(arcs.end(), received.items.begin(), received.items.end());
  }
  std::ranges::sort(arcs, {},
                    [](const Edge& arc) { return std::tuple(arc.source, arc.target, arc.weight); });
  const auto same_ends = [](const Edge& a, const Edge& b) {
    return a.source == b.source && a.target == b.target;
  };
  arcs.erase(std::unique(arcs.begin(), arcs.end(), same_ends), arcs.end());
  return arcs;
}

void write_metis(const Comm& comm, GraphInput& graph, std::uint64_t vertices, OutputFile& file) {
  const std::vector<Edge> arcs =
      sort_into_rows(comm, graph.edges, detail::EvenSplit(vertices, comm.size()));
  const std::uint64_t edges = (comm.sum<std::uint64_t>(arcs.size()) - vertices) / 2;
  append_once(comm, file,
              fmt::format("{} {}{}\n", vertices, edges, graph.reading.weighted ? " 1" : ""));
  Text text;
  for (Rounds rounds(comm, arcs.size()); rounds.more(); rounds.advance()) {
    text.clear();
    for (const Edge& arc :
         rounds.scatter(std::span(arcs).subspan(rounds.offset(), rounds.count()))) {
      if (arc.target == no_vertex_number) {
        text.put('\n');
        continue;
      }
      text.put_integer(arc.target + 1);
      text.put(' ');
      if (!graph.reading.weighted) continue;
      text.put_real(arc.weight);
      text.put(' ');
    }
    file.append(text.view());
  }
}

void write_body(const Comm& comm, GraphInput& graph, std::uint64_t vertices, GraphFormat format,
                const std::string& remark, OutputFile& file) {
  const Reading& reading = graph.reading;
  const auto comment = [](char mark, const std::string& text) {
    return text.empty() ? text : fmt::format("{} {}\n", mark, text);
  };
  if (format == GraphFormat::metis) {
    append_once(comm, file, comment('%', remark));
    return write_metis(comm, graph, vertices, file);
  }
  if (format == GraphFormat::dimacs && !reading.directed) add_reverse_arcs(graph.edges);
  const std::uint64_t entries = count_edges(comm, graph.edges);
  std::string head;
  if (format == GraphFormat::matrix_market) {
    head = fmt::format("%%MatrixMarket matrix coordinate {} {}\n{}{} ",
                       reading.weighted ? "real" : "pattern",
                       reading.directed ? "general" : "symmetric", comment('%', remark), vertices);
  } else if (format == GraphFormat::dimacs) {
    const FileMetadata note{.undirected = !reading.directed, .unweighted = !reading.weighted};
    head = comment('c', remark) + comment('c', note.text()) + "p sp ";
  } else {
    head = comment('c', remark) + "p tw ";
  }
  append_once(comm, file, fmt::format("{}{} {}\n", head, vertices, entries));
  write_entries(comm, graph, format, file);
}

}  // namespace

WrittenGraph write_numbered(const Comm& comm, GraphInput& graph, GraphFormat format,
                            IdSpelling spelling, OutputFile& file) {
  refuse_misfit(comm, graph, format, file.path());
  const Dictionary::Share& ids = graph.ids.share();
  const bool has_gaps = ids.gaps && !all_are_named(comm, graph);
  const std::string table_path = id_table_path(file.path(), format);
  if (ids.kind == IdKind::range && !has_gaps) {
    std::string remark = ids.first == 1
                             ? ""
                             : fmt::format("Vertices 1 to {} had the ids {} to {}.", ids.count,
                                           ids.first, ids.first + ids.count - 1);
    write_body(comm, graph, ids.count, format, remark, file);
    file.commit();
    if (!comm.any(access(table_path.c_str(), F_OK) == 0)) return {remark};
    return {fmt::format("{}{}{} is older, and does not apply to this graph.", remark,
                        remark.empty() ? "" : " ", table_path)};
  }

  if (!file.is_regular())
    refuse(file.path(),
           "this format renumbers the vertices, and needs a file to put their ids beside");
  TableWriter table(comm, table_path, spelling, file.path());
  Vertices old{close_gaps(comm, graph, has_gaps)};
  Integers fresh{std::vector<std::uint64_t>(old.values.size())};
  std::iota(fresh.values.begin(), fresh.values.end(), comm.sum_before(old.values.size()) + 1);
  const std::uint64_t vertices = comm.sum<std::uint64_t>(old.values.size());
  const Column columns[] = {{"vertex", std::move(fresh)}, {"id", std::move(old)}};
  table.append(graph.ids, columns);
  write_body(comm, graph, vertices, format,
             "The vertices' ids are in the .ids.csv file of the same name.", file);
  file.commit();
  table.commit();
  return {fmt::format("The vertices are now 1 to {}; their ids are in {}.", vertices, table_path),
          table.guarded_ids()};
}

}  // namespace brink::io
