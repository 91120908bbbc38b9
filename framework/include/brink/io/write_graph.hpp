#pragma once

#include <string>
#include <vector>

#include "brink/comm/comm.hpp"
#include "brink/io/graph_input.hpp"
#include "brink/io/output_file.hpp"

namespace brink {

enum class GraphFormat { edge_list, csv, tsv, matrix_market, metis, dimacs, pace, snapshot };

std::vector<std::string> output_formats();

/// The format called `name`, or if that is empty the one that the suffix of `path` implies.
GraphFormat output_format(const std::string& path, const std::string& name = {});

/// Collective. Writes and commits `file`. A snapshot needs `input.prepared`. Returns a
/// sentence for the user if the format made it renumber the vertices, and else nothing.
std::string write_graph(const Comm& comm, GraphInput input, GraphFormat format, OutputFile file);

}  // namespace brink
