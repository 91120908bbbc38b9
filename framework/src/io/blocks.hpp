#pragma once

// The forms in which this layer hands a graph to the builder.

#include "brink/io/detail/edge_block.hpp"

namespace brink::io {

using detail::EdgeBlock;
using detail::max_block_edges;
using detail::NumberList;
using detail::PreparedRows;
using detail::RowBlock;

}  // namespace brink::io
