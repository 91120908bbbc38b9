#pragma once

// Which files in a folder or an archive belong to a graph.

#include <filesystem>
#include <string>
#include <vector>

#include "brink/comm/comm.hpp"

namespace brink::io {

/// False for a README, a hidden file, a collection's tables of labels and the like.
bool may_be_graph(const std::filesystem::path& file);

/// Collective. As `input_files` on rank 0, but refuses a folder that is not one graph's shards.
std::vector<std::string> checked_input_files(const Comm& comm,
                                             const std::vector<std::string>& paths);

}  // namespace brink::io
