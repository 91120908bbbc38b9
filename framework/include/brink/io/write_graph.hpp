#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/io/graph_input.hpp"
#include "brink/io/output_file.hpp"
#include "brink/io/table_writer.hpp"

namespace brink {

enum class GraphFormat { edge_list, csv, tsv, matrix_market, metis, dimacs, pace, snapshot };

std::vector<std::string> output_formats();

/// The format called `name`, or if that is empty the one that the suffix of `path` implies.
GraphFormat output_format(const std::string& path, const std::string& name = {});

/// Where the ids go if the format has to renumber the vertices; empty for one that never does.
std::string id_table_path(const std::string& path, GraphFormat format);

struct WrittenGraph {
  std::string renumbering;        ///< A sentence for the user, if the ids could not be kept.
  std::uint64_t guarded_ids = 0;  ///< As in TableWriter.
};

/// Collective. Writes and commits `file`. A snapshot needs `input.prepared`.
WrittenGraph write_graph(const Comm& comm, GraphInput input, GraphFormat format, OutputFile file,
                         IdSpelling spelling = IdSpelling::guarded);

}  // namespace brink
