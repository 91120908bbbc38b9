#pragma once

#include <cstddef>
#include <memory>

#include "brink/comm/comm.hpp"

namespace brink::detail {

/// Collective among ranks of one node. Zeroed memory that they all map, with `bytes` for each, end
/// to end. Null on all unless it can be had on all.
///
/// It is no MPI window, since freeing one waits for all ranks: an exception on one would hang.
std::shared_ptr<std::byte> map_on_node(const Comm& comm, std::size_t bytes);

}  // namespace brink::detail
